import { useDeferredValue, useMemo, useState } from "react";
import { count, number } from "../model/format";
import { switchTheme } from "../report/Masthead";
import { Choice } from "../ui/Choice";
import { Empty } from "../ui/Empty";
import { Icon, IconButton } from "../ui/Icon";
import { Section } from "../ui/Section";
import { FeatureTree } from "./FeatureTree";
import { Graph } from "./Graph";
import { Problems, Skips } from "./Lists";
import { type Atlas, grouped, matches, statesUnder } from "./model";
import { go, usePlace } from "./place";
import { StateView } from "./StateView";

function Masthead({ atlas }: { atlas: Atlas }) {
  return (
    <header className="masthead">
      <h1>
        <span className="logo">
          <Icon name="signpost" />
        </span>
        Waymark <span className="unseen">map</span>
      </h1>
      <p className="meta">
        <strong>{atlas.url}</strong>
        {count(atlas.states.size, "state")} · {count(atlas.transitions.size, "transition")}
        {!atlas.complete && (
          <span className="badge" data-status="interrupted" title="Exploring was cut short, so there may be more">
            Incomplete
          </span>
        )}
      </p>
      <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
    </header>
  );
}

function SkipsByReason({ atlas }: { atlas: Atlas }) {
  if (atlas.skipped.length === 0) return <Empty title="Nothing was skipped" />;
  return [...grouped(atlas.skipped, (each) => each.reason)].map(([reason, skips]) => (
    <Section key={reason} title={reason} count={skips.length} closed={atlas.skipped.length > 60}>
      <Skips atlas={atlas} items={skips} />
    </Section>
  ));
}

function counted(title: string, total: number, areProblems = false) {
  return (
    <>
      {title}
      <span className="count" data-problems={areProblems && total > 0}>
        {number(total)}
      </span>
    </>
  );
}

export function MapPage({ atlas }: { atlas: Atlas }) {
  const place = usePlace();
  const [typed, setTyped] = useState("");
  const search = useDeferredValue(typed.trim());
  const feature = search ? undefined : atlas.features.get(place.feature);
  const chosen = useMemo(() => {
    if (feature) return statesUnder(feature);
    return [...atlas.states.values()].filter((each) => matches(each, search)).map((each) => each.id);
  }, [atlas, feature, search]);
  const state = atlas.states.get(place.state);
  const tab = ["skipped", "problems"].includes(place.tab) ? place.tab : "";
  return (
    <div className="map" data-has-state={!!state}>
      <Masthead atlas={atlas} />
      <nav className="flows" aria-label="Features">
        <div className="filters">
          <label className="search">
            <Icon name="search" />
            <input
              type="search"
              aria-label="Find a state"
              placeholder="Find a state"
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
          </label>
        </div>
        <ul className="tree">
          {atlas.root && (
            <FeatureTree
              atlas={atlas}
              feature={atlas.root}
              place={place}
              found={search ? new Set(chosen) : undefined}
            />
          )}
        </ul>
      </nav>
      <main>
        <Choice
          label="View"
          look="tabs"
          options={[
            { value: "", content: counted("Graph", chosen.length) },
            { value: "skipped", content: counted("Skipped", atlas.skipped.length) },
            { value: "problems", content: counted("Problems", atlas.problems.length, true) },
          ]}
          chosen={tab}
          onChoose={(value) => go({ tab: value })}
        />
        {!tab && feature && (
          <p className="about">
            <strong>{feature.name}</strong> <span className="aside">{feature.description}</span>
          </p>
        )}
        {!tab &&
          (chosen.length > 0 ? (
            <Graph atlas={atlas} chosen={chosen} open={place.state} />
          ) : (
            <Empty title="No states" />
          ))}
        {tab === "skipped" && (
          <div className="listing">
            <SkipsByReason atlas={atlas} />
          </div>
        )}
        {tab === "problems" && (
          <div className="listing">
            {atlas.problems.length > 0 ? (
              <Problems atlas={atlas} items={atlas.problems} />
            ) : (
              <Empty title="No problems were found">Console errors, failed requests and broken links go here.</Empty>
            )}
          </div>
        )}
      </main>
      {state && <StateView atlas={atlas} state={state} />}
    </div>
  );
}
