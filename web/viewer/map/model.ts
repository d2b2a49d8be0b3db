// The map as internal/report/map_page.go embeds it: that of map.json, with each step as a line of a flow.

export interface State {
  id: string;
  name: string;
  url: string;
  route: string;
  addressable: boolean;
  title?: string;
  structure: string[] | null;
  checks: string[];
  foundAt: string;
  paths: string[][] | null;
}

export interface Transition {
  id: string;
  instruction: string;
  steps: string[];
  from: string;
  to: string;
  success: boolean;
  toast?: string;
}

export interface Feature {
  id: string;
  name: string;
  description: string;
  states: string[];
  subFeatures: Feature[];
}

export interface Skip {
  state: string;
  control: string;
  reason: string;
}

export interface Problem {
  kind: string;
  message: string;
  state: string;
  flow: string;
}

interface Stored {
  url: string;
  complete: boolean;
  states: State[];
  transitions: Transition[];
  features: Feature[] | null;
  skipped: Skip[] | null;
  problems: Problem[] | null;
}

export function grouped<Item>(items: Item[], key: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(key(item));
    if (group) group.push(item);
    else groups.set(key(item), [item]);
  }
  return groups;
}

export function withDescendants(feature: Feature): Feature[] {
  return [feature, ...feature.subFeatures.flatMap(withDescendants)];
}

export function statesUnder(feature: Feature): string[] {
  return withDescendants(feature).flatMap((each) => each.states);
}

export function readAtlas(text: string) {
  const stored: Stored = JSON.parse(text);
  const root = stored.features?.[0];
  const features = root ? withDescendants(root) : [];
  const transitions = new Map(stored.transitions.map((each) => [each.id, each]));
  const problems = stored.problems ?? [];
  return {
    url: stored.url,
    complete: stored.complete,
    root,
    states: new Map(stored.states.map((each) => [each.id, each])),
    transitions,
    features: new Map(features.map((each) => [each.id, each])),
    featureOf: new Map(features.flatMap((each) => each.states.map((id) => [id, each] as const))),
    leaving: grouped(stored.transitions, (each) => each.from),
    arriving: grouped(stored.transitions, (each) => each.to),
    /** The last transition of each state's shortest path. */
    via: new Map(stored.states.map((each) => [each.id, transitions.get(each.paths?.[0]?.at(-1) ?? "")])),
    skipped: stored.skipped ?? [],
    problems,
    problemsIn: grouped(problems, (each) => each.state),
  };
}

export type Atlas = ReturnType<typeof readAtlas>;

export type Capture = "settled" | "immediate";

export function captureFile(stateId: string, capture: Capture, file: string): string {
  return `states/${encodeURIComponent(stateId)}/${capture}/${file}`;
}

export function matches(state: State, search: string): boolean {
  const text = `${state.name} ${state.url} ${state.id}`.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
