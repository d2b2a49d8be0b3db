import { useEffect, useState } from "react";
import { Icon } from "../ui/Icon";
import { type Atlas, type Feature, statesUnder } from "./model";
import { go, type Place } from "./place";

interface Props {
  atlas: Atlas;
  feature: Feature;
  place: Place;
  /** The states that a search has found, if there is one. */
  found?: Set<string>;
}

export function FeatureTree({ atlas, feature, place, found }: Props) {
  const isWanted = (id: string) => !found || found.has(id);
  const under = statesUnder(feature).filter(isWanted);
  const isRoot = feature === atlas.root;
  const hasOpenState = under.includes(place.state);
  const [isUnfolded, setUnfolded] = useState(isRoot || atlas.states.size <= 20);
  useEffect(() => {
    if (hasOpenState) setUnfolded(true);
  }, [hasOpenState]);
  if (under.length === 0) return null;

  const isShown = isUnfolded || !!found;
  function choose() {
    setUnfolded(true);
    go({ tab: "", feature: isRoot ? "" : feature.id, state: "" });
  }
  return (
    <li>
      <div className="row" aria-current={place.feature === feature.id || (isRoot && !place.feature)}>
        <button
          type="button"
          className="fold"
          aria-label={`States of ${feature.name}`}
          aria-expanded={isShown}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          <Icon name="next" />
        </button>
        <button type="button" className="name" title={feature.description} onClick={choose}>
          {feature.name}
        </button>
        <span className="count">{under.length}</span>
      </div>
      {isShown && (
        <ul>
          {feature.states.filter(isWanted).map((id) => (
            <li key={id} className="row state" aria-current={place.state === id}>
              <Icon name="picture" />
              <button
                type="button"
                className="name"
                title={atlas.states.get(id)?.url}
                onClick={() => go({ state: id })}
              >
                {atlas.states.get(id)?.name}
              </button>
            </li>
          ))}
          {feature.subFeatures.map((sub) => (
            <FeatureTree key={sub.id} atlas={atlas} feature={sub} place={place} found={found} />
          ))}
        </ul>
      )}
    </li>
  );
}
