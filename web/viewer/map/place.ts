import { useSyncExternalStore } from "react";

/** What the page shows. It is kept in the address, so that it can be linked to and the back button works. */
export interface Place {
  tab: string;
  feature: string;
  state: string;
}

function current(): Place {
  const query = new URLSearchParams(location.hash.slice(1));
  return { tab: query.get("tab") ?? "", feature: query.get("feature") ?? "", state: query.get("state") ?? "" };
}

export function go(change: Partial<Place>) {
  const known = Object.entries({ ...current(), ...change }).filter(([, value]) => value);
  location.hash = new URLSearchParams(known).toString();
}

function subscribe(onChange: () => void) {
  addEventListener("hashchange", onChange);
  return () => removeEventListener("hashchange", onChange);
}

export function usePlace(): Place {
  useSyncExternalStore(subscribe, () => location.hash);
  return current();
}
