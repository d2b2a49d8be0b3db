// Copies an origin's storage out of the browser, and into another context.

import type { Database, Item, OriginState } from "./protocol";

function done<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function itemsOf(storage: Storage): Item[] {
  return Object.keys(storage).map((name) => ({ name, value: storage.getItem(name) ?? "" }));
}

async function saveDatabase(name: string): Promise<Database> {
  const database = await done(indexedDB.open(name));
  const stores = [...database.objectStoreNames].map(async (storeName) => {
    const store = database.transaction(storeName).objectStore(storeName);
    const indexes = [...store.indexNames].map((each) => {
      const { name, keyPath, unique, multiEntry } = store.index(each);
      return { name, keyPath, unique, multiEntry };
    });
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    const { keyPath, autoIncrement } = store;
    return { name: storeName, keyPath, autoIncrement, indexes, records: JSON.stringify([keys, values]) };
  });
  const saved = { name, version: database.version, stores: await Promise.all(stores) };
  database.close();
  return saved;
}

export async function saveStorage(): Promise<OriginState | null> {
  if (!/^https?:/.test(origin)) return null;
  const names = (await indexedDB.databases()).flatMap(({ name }) => name ?? []);
  const databases = await Promise.all(names.map(saveDatabase));
  return { origin, localStorage: itemsOf(localStorage), sessionStorage: itemsOf(sessionStorage), databases };
}

async function restoreDatabase({ name, version, stores }: Database): Promise<void> {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const { name, keyPath, autoIncrement, indexes, records } of stores) {
      const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      const [keys, values] = JSON.parse(records) as [IDBValidKey[], unknown[]];
      for (const [at, value] of values.entries()) store.put(value, keyPath === null ? keys[at] : undefined);
    }
  };
  (await done(opening)).close();
}

export async function restoreStorage(state: OriginState): Promise<void> {
  for (const { name, value } of state.localStorage) localStorage.setItem(name, value);
  for (const { name, value } of state.sessionStorage) sessionStorage.setItem(name, value);
  await Promise.all(state.databases.map(restoreDatabase));
}
