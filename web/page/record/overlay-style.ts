// The overlay's looks. It is dark on every page, with a light edge that sets it off from a dark one.

// An important rule of a shadow root beats even the page's important ones. "all" leaves out direction and variables.
export const STYLE = `
:host { all: initial !important; display: contents !important; direction: ltr !important; }
:host::before, :host::after, .layer::backdrop, [hidden] { display: none !important; }
@media print { .layer { display: none !important; } }
* { box-sizing: border-box; }

.layer {
  --surface: #171a20; --text: #e8eaee; --muted: #a0a8b7; --line: #ffffff1a;
  --accent: #9aa9ff; --good: #58cf8c; --warn: #f0b849; --bad: #ff8c8c; --live: #ff5a5f; --mark: #f0189b;
  --edge: 0 0 0 1px #ffffff2e;
  --lift: var(--edge), 0 2px 4px #0000001f, 0 8px 24px #00000038;
  --mono: 11.5px/20px ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "Liberation Mono", monospace;
  all: initial; display: block; position: fixed; inset: 0; z-index: 2147483647; contain: strict;
  color: var(--text); color-scheme: dark; forced-color-adjust: none; text-size-adjust: none;
  font: 12px/16px system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; -webkit-font-smoothing: antialiased;
  white-space: nowrap; pointer-events: none; user-select: none;
}
.layer:not([data-mode=""]) { --mark: #5b6cff; }

.panel { position: absolute; display: flex; flex-direction: column; gap: 6px; width: min(366px, 100% - 24px); }
.panel[data-edge="top"], [data-edge="top"] .card { flex-direction: column-reverse; }

.bar {
  position: relative; display: flex; align-items: center; height: 44px; padding: 0 5px 0 14px; border-radius: 12px;
  background: var(--surface); box-shadow: var(--lift); pointer-events: auto; cursor: default;
}
.dot {
  --tone: var(--live);
  flex: none; width: 8px; height: 8px; margin-right: 11px; border-radius: 50%; background: var(--tone);
  box-shadow: 0 0 0 4px color-mix(in srgb, var(--tone) 24%, transparent);
}
[data-state="paused"] .dot { --tone: var(--warn); }
[data-state="stopping"] .dot { --tone: var(--muted); }
.status { flex: 1; min-width: 0; overflow: hidden; }
.word { font-weight: 600; line-height: 15px; }
.count { color: var(--muted); font-size: 11px; line-height: 14px; font-variant-numeric: tabular-nums; }

.button {
  display: flex; flex: 0 1 39px; align-items: center; justify-content: center; gap: 3px; height: 34px;
  border-radius: 8px; cursor: pointer;
}
.button svg {
  width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.5;
  stroke-linecap: round; stroke-linejoin: round;
}
.letter { color: var(--muted); font-size: 9.5px; font-weight: 600; padding-top: 1px; }
.undo { margin-left: 9px; }
.undo::before { content: ""; position: absolute; width: 1px; height: 20px; translate: -24px; background: var(--line); }
.pause svg, .resume svg, .stop svg { fill: currentColor; }
.resume { color: var(--warn); }
.stop { color: var(--live); }
.button:hover { background: #ffffff1a; }
.button.active { background: var(--accent); color: var(--surface); }
.active .letter { color: inherit; }
.button.off { background: none; cursor: default; }
.off svg, .off .letter { opacity: 0.35; }

.card {
  display: flex; flex-direction: column; overflow: hidden; border-radius: 12px;
  background: var(--surface); box-shadow: var(--lift); transition: opacity 120ms;
}
.card.faded { opacity: 0.08; }
@media (prefers-reduced-motion) { .card { transition: none; } }
.steps {
  display: grid; grid-template-columns: minmax(16px, auto) 1fr; column-gap: 9px; padding: 7px 12px 7px 8px;
  color: var(--muted); font: var(--mono);
}
.steps:empty { display: none; }
@media (max-height: 420px) { .step:not(:nth-last-child(-n + 2)) { display: none; } }
.step { display: contents; }
[data-state="paused"] .step:not(:last-child) { display: none; }
.step:last-child { color: var(--text); }
.number { color: #7c8596; text-align: right; }
.line, .locator, .says { min-width: 0; overflow: hidden; text-overflow: ellipsis; }
.action { display: inline; color: var(--accent); }

.caption, .tip {
  display: flex; align-items: center; gap: 6px; height: 30px; padding: 0 12px 0 14px;
  background: #22262f; color: var(--muted); font-size: 11px;
}
.says { flex: 1; }
.key { padding: 0 5px; border-radius: 4px; background: var(--line); color: var(--text); font-size: 10.5px; line-height: 18px; }
.layer:not([data-mode=""]) .caption { background: #3b4fd8; color: #e3e7ff; }
.layer:not([data-mode=""]) .caption .says, .tip .says { color: #fff; font-size: 12px; font-weight: 600; }
.layer:not([data-mode=""]) .caption .key { background: #ffffff2e; color: #fff; }

.tip { display: none; position: absolute; inset: auto 0 calc(100% + 6px); border-radius: 0 0 12px 12px; pointer-events: none; }
[data-edge="top"] .tip { inset: calc(100% + 6px) 0 auto; border-radius: 12px 12px 0 0; }
.panel:has(.steps:empty, .faded) .tip { border-radius: 12px; }
.button:not(.active, .off):hover .tip { display: flex; }

.highlight { position: absolute; inset: 0; }
.outline, .tag { position: absolute; top: 0; left: 0; }
.outline {
  border: 2px solid var(--mark); border-radius: 6px; box-shadow: 0 0 0 1px #ffffff73;
  background: color-mix(in srgb, var(--mark) 7%, transparent);
}
.tag {
  display: flex; align-items: center; gap: 8px; max-width: min(480px, 100% - 8px); height: 24px; padding: 0 4px 0 8px;
  border-radius: 7px; background: var(--surface); box-shadow: var(--edge), 0 2px 8px #00000040;
}
.locator { font: var(--mono); }
.score { flex: none; padding: 0 5px; border-radius: 4px; color: #101216; font-size: 10.5px; font-weight: 700; }
[data-quality="good"] { background: var(--good); }
[data-quality="fair"] { background: var(--warn); }
[data-quality="poor"] { background: var(--bad); }
`;
