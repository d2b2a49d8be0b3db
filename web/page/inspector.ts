// Runs in an isolated world of every document, ahead of the page's scripts, and answers Go's calls.

import { aim, commit, confirmChecked } from "./aim";
import { audit } from "./audit";
import { survey } from "./describe";
import { expect } from "./expect";
import { findFrame, foundFrame, frameAround, holdFrame, outOfFrame } from "./frames";
import { disarm, installGuard, isDragging, remindOfGuard } from "./guard";
import { abandonHunt, hunt, huntHasMore } from "./hunt";
import { idle, outlook } from "./idle";
import { setTestIds } from "./locate";
import { markup } from "./markup";
import { watchMotion } from "./motion";
import { ignoreHiddenPseudoElements } from "./names";
import { dispatch, pick, picked, setAttribute } from "./pick";
import { holdAnimations, pageMetrics, pose, seekAnimations, unpose } from "./pose";
import { advanceClock, listenForProbe, probeChannel, shiftClock } from "./probe-link";
import { type Answer, type CallSettings, Refusal, type View } from "./protocol";
import { read } from "./read";
import { firstExact, holdNode, names, scene } from "./scene";
import { scroll } from "./scroll";
import { coverInScreenshots } from "./secrets";
import { snapshot, snapshotFrame } from "./snapshot";
import { restoreStorage, saveStorage } from "./storage";
import { survey as surveyScreen } from "./survey";
import { adoptClosedRoot, isMostlyInlineCode } from "./tree";
import { stamp, view } from "./view";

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
  isMostlyInlineCode: plain(isMostlyInlineCode),
  disarm: plain(disarm),
  survey: plain(survey),
  coverFocused: plain(() => coverInScreenshots()),
  pick,
  read,
  setAttribute,
  dispatch: plain(dispatch),
  isDragging: plain(isDragging),
  frameAround: plain(frameAround),
  markup: plain(markup),
  outlook: plain(outlook),
  scene: plain(scene),
  surveyScreen: plain(surveyScreen),
  names: plain(names),
  firstExact: plain(firstExact),
  holdNode: plain(holdNode),
  stamp: plain(stamp),
  hunt: plain(hunt),
  huntHasMore: plain(huntHasMore),
  abandonHunt: plain(abandonHunt),
  snapshot: plain(() => snapshot(picked())),
  holdSnapshotFrame: plain((index: number) => holdFrame(snapshotFrame(index))),
  audit: plain(audit),
  pose: plain(pose),
  unpose: plain(unpose),
  holdAnimations,
  seekAnimations: plain(seekAnimations),
  pageMetrics: plain(pageMetrics),
  about: plain(() => ({ url: location.href, title: document.title })),
  saveStorage: plain(saveStorage),
  restoreStorage: plain(restoreStorage),
  shiftClock: plain(shiftClock),
  advanceClock: plain(advanceClock),
} satisfies Record<string, Method>;

let watched = document;

/** A frame or a popup keeps its first window when it loads a document of the same origin, and with it this world. */
function watchThisDocument(): void {
  if (watched === document) return;
  watched = document;
  remindOfGuard();
  watchMotion();
}

async function call(
  name: keyof typeof methods,
  argument: never,
  settings: CallSettings,
): Promise<Answer<unknown> & { view?: View }> {
  watchThisDocument();
  setTestIds(settings.testIds);
  try {
    return { ...(await methods[name](argument, settings)), view: window === top ? view() : undefined };
  } catch (error) {
    if (error instanceof Refusal) return { problem: { ...error.problem, final: true } };
    throw error;
  }
}

// The world of a window that is kept may get this script a second time.
if (!Object.hasOwn(globalThis, "waymark")) {
  Object.assign(globalThis, { waymark: { call, foundFrame, picked, adoptClosedRoot, shiftClock, probeChannel } });
  listenForProbe();
  installGuard();
  watchMotion();
  ignoreHiddenPseudoElements();
}
