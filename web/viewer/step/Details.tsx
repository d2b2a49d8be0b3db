// The smaller parts of a step's record.

import { number } from "../model/format";
import type { ElementRecord, Rect, Turn, View } from "../model/records";
import { Facts, lines } from "../ui/Facts";
import { Paged } from "../ui/Paged";
import { Text } from "../ui/Text";

function describeBox(box?: Rect) {
  return box && `${Math.round(box.width)} × ${Math.round(box.height)} at ${Math.round(box.x)}, ${Math.round(box.y)}`;
}

export function ElementFacts({ element }: { element: ElementRecord }) {
  const attributes = Object.entries(element.attributes ?? {}).map(([name, value]) => `${name}="${value}"`);
  return (
    <Facts
      facts={[
        ["Tag", element.tag],
        ["Attributes", lines(attributes)],
        ["XPath", element.xpath],
        ["Parents", element.parents?.join(" › ")],
        ["Frames", lines(element.frames)],
        ["Shadow hosts", lines(element.shadowHosts)],
        ["In the viewport", describeBox(element.viewportBox)],
        ["On the page", describeBox(element.pageBox)],
        ["Scrolled to", element.scrolledTo && "yes"],
      ]}
    />
  );
}

export function ViewFacts({ view }: { view: View }) {
  const tabs = (view.tabs ?? []).map((tab) =>
    [tab.title, tab.url, tab.current && "(current)"].filter(Boolean).join("  "),
  );
  return (
    <Facts
      facts={[
        ["URL", view.url],
        ["Title", view.title],
        ["Viewport", `${view.viewport.width} × ${view.viewport.height}`],
        ["Scroll", `${Math.round(view.scroll.x)}, ${Math.round(view.scroll.y)}`],
        ["Tabs", tabs.length > 1 && lines(tabs)],
      ]}
    />
  );
}

export function Changes({ changes }: { changes: string[] }) {
  return (
    <Paged items={changes} around={(rows) => <div className="changes">{rows}</div>}>
      {(line) => (line.startsWith("+") ? <ins>{line}</ins> : <del>{line}</del>)}
    </Paged>
  );
}

export function ModelTurn({ turn }: { turn: Turn }) {
  return (
    <>
      <Facts
        facts={[
          ["Model", turn.model],
          ["Tokens", `${number(turn.inputTokens)} in, ${number(turn.outputTokens)} out`],
        ]}
      />
      <Text>{turn.rawOutput}</Text>
    </>
  );
}
