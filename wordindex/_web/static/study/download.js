// A whole search as a CSV file.

import { refreshCatalog, revisionOf } from "../shared/catalog.js";
import { Failure, get } from "../shared/server.js";

/** It comes in parts, since a whole lexicon may take longer than the server allows one request. */
export async function loadCsv(search, lexicons, signal, onProgress) {
  const revisions = () => lexicons.map(revisionOf).join();
  const [before, parts] = [revisions(), []];
  let offset = 0;
  while (offset !== null) {
    onProgress(offset);
    const { csv, next_offset } = await get("page/sheet", { ...search, offset }, signal);
    parts.push(csv);
    offset = next_offset;
  }
  await refreshCatalog();
  if (revisions() !== before) throw new Failure("The lexicon changed during the download.", 0);
  return parts;
}
