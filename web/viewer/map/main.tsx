import { createRoot } from "react-dom/client";
import { MapPage } from "./MapPage";
import { readAtlas } from "./model";

const atlas = readAtlas(document.getElementById("map")?.textContent ?? "");
document.title = `${atlas.root?.name ?? atlas.url} · Waymark map`;
createRoot(document.getElementById("viewer") ?? document.body).render(<MapPage atlas={atlas} />);
