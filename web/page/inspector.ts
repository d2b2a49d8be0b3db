// Runs in an isolated world of every document, ahead of the page's scripts, and answers Go's calls.

import { aim, commit, confirmChecked } from "./aim";
import { survey } from "./describe";
import { expect } from "./expect";
import { findFrame, foundFrame, outOfFrame } from "./frames";
import { disarm, installGuard } from "./guard";
import { idle } from "./idle";
import { watchMotion } from "./motion";
import { ignoreHiddenPseudoElements } from "./names";
import { listenForProbe } from "./probe-link";
import { type Answer, type CallSettings, Refusal } from "./protocol";
import { scroll } from "./scroll";
import { coverInScreenshots, coverSecrets } from "./secrets";
import { adoptClosedRoot } from "./tree";

type Method = (argument: never, settings: CallSettings) => Answer<unknown> | Promise<Answer<unknown>>;

/** For a function that cannot meet a problem. */
function plain<A>(run: (argument: A, settings: CallSettings) => unknown): Method {
  return async (argument, settings) => ({ value: (await run(argument, settings)) ?? null });
}

const methods = {
  aim,
  commit,
  confirmChecked,
  expect,
  findFrame,
  outOfFrame,
  scroll,
  ping: plain(() => ""),
  idle: plain(idle),
  disarm: plain(disarm),
  survey: plain(survey),
  coverFocused: plain(() => coverInScreenshots()),
  coverSecrets: plain(coverSecrets),
} satisfies Record<string, Method>;

async function call(name: keyof typeof methods, argument: never, settings: CallSettings): Promise<Answer<unknown>> {
  try {
    return await methods[name](argument, settings);
  } catch (error) {
    if (error instanceof Refusal) return { problem: { ...error.problem, final: true } };
    throw error;
  }
}

// A frame keeps its first window when it loads a document of the same origin, and with it this world.
if (!Object.hasOwn(globalThis, "waymark")) {
  Object.assign(globalThis, { waymark: { call, foundFrame, adoptClosedRoot } });
  listenForProbe();
  installGuard();
  watchMotion();
  ignoreHiddenPseudoElements();
}
