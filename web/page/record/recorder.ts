// Runs in the inspector's world of every document while a person is recorded. It reports what they do, and Go makes
// steps of that. Listeners are called in the order of these imports, so the overlay's come first.

import { current } from "./controls";
import "./scroll";
import "./reveal";
import { CLOSING, RECORDING, TRAVERSING } from "../channel";
import { HoverRules } from "../hover-rules";
import { setTestIds } from "../locate";
import { observeRoots, onChange } from "./changes";
import { finishReading, watchChooser } from "./choices";
import { later, listen, listenAgain, stopListening } from "./listen";
import { keepClear, type Overlay, removeOverlay, showOverlay } from "./overlay";
import { wantWhole } from "./patch";
import { tellPointed } from "./pointer";
import { concludeHandling, probe, report } from "./report";
import { finishScrolling } from "./scroll";

/** Set by Go ahead of this script. */
declare const waymarkTestIds: string[] | null;

/** Describing changes takes at most one part in so many of the page's time. */
const SHARE = 10;
const REST_MS = 500;

let restsUntil = 0;
let isDue = false;
let busyAt = 0;
let overlay: Overlay | undefined;

/** Keeps Go's scene fresh, so that little is left to describe when an event comes. */
function describeSoon(): void {
  if (isDue || document.readyState === "loading") return;
  isDue = true;
  later(restsUntil - performance.now(), () => {
    const startedAt = performance.now();
    isDue = false;
    report({ kind: "shown" }, {});
    keepClear();
    restsUntil = performance.now() + Math.min(SHARE * (performance.now() - startedAt), REST_MS);
  });
}

/** Once a person has stopped for a moment. */
function describeAllAtRest(): void {
  const since = performance.now();
  busyAt = since;
  later(
    REST_MS,
    () => {
      if (busyAt !== since) return;
      wantWhole();
      describeSoon();
      tellPointed();
    },
    "background",
  );
}

function draw(): void {
  // A framework that takes over the whole document would find an element too many in it.
  if (overlay && window === top && document.readyState === "complete") showOverlay(overlay);
}

function tellSize(): void {
  if (window === top && innerWidth > 0) report({ kind: "sized", width: innerWidth, height: innerHeight });
}

function begin(): void {
  listenAgain();
  observeRoots();
  if (document.readyState === "loading") return;
  wantWhole();
  new HoverRules().show(document.documentElement);
  report({ kind: "ready" }, {});
  tellSize();
  draw();
}

let watched: Document | undefined;

/** A frame or a popup keeps its first window when it loads a document of the same origin, and with it this world. */
function watchThisDocument(): void {
  if (watched === document) return;
  watched = document;
  // Unlike a listener, this outlasts document.open().
  new MutationObserver(() => document.documentElement && later(0, begin)).observe(document, { childList: true });
  begin();
}

const recorder = {
  watchThisDocument,
  watchChooser,
  show(shown: Overlay): void {
    current.mode = shown.mode;
    overlay = shown;
    draw();
  },
  describeFrame: (target: Element): void => report({ kind: "framed" }, { target }),
  /** For when closed shadow roots have been opened to us. */
  describeAll(): void {
    wantWhole();
    describeSoon();
  },
  async stop(): Promise<void> {
    finishScrolling();
    concludeHandling();
    await finishReading();
    if (document.body) report({ kind: "shown" }, {});
    stopListening();
    removeOverlay();
    Reflect.deleteProperty(globalThis, "waymarkRecorder");
  },
};

Object.assign(globalThis, { waymarkRecorder: recorder });
setTestIds(waymarkTestIds ?? undefined);
probe?.addEventListener(TRAVERSING, () => report({ kind: "traversing" }));
probe?.addEventListener(CLOSING, () => report({ kind: "closing" }));
probe?.dispatchEvent(new Event(RECORDING));
onChange(describeSoon);
listen("readystatechange" as "load", begin);
listen("resize", tellSize);
listen("pageshow", ({ persisted }) => persisted && begin());
for (const type of ["pointerup", "resize", "scrollend" as "scroll"] as const) listen(type, describeAllAtRest);
listen("scrollend" as "scroll", keepClear);
for (const type of ["pointerdown", "keydown"] as const) listen(type, () => (busyAt = 0));
watchThisDocument();
