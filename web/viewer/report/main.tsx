import { createRoot } from "react-dom/client";
import { capitalised } from "../model/format";
import { embeddedSource } from "./embedded";
import { Report } from "./Report";

const source = embeddedSource();
document.title = `${capitalised(source.summary.status)} · Waymark report`;
createRoot(document.getElementById("viewer") ?? document.body).render(<Report source={source} />);
