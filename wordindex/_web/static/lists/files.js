// The files of an import: a `list`, and for a hunspell dictionary its `affixes`.

import { Failure } from "../shared/server.js";

const isAffixFile = (file) => /\.aff$/i.test(file.name);

/** "words.csv.gz" gives "words". */
export const stemOf = (file) => file.name.replace(/(?<!^)(\.\w+)?(\.(gz|bz2|xz))?$/i, "");

/** A .dic and its .aff may be chosen together, or one after the other. It gives null if there are too many files. */
export function withChosen(earlier, chosen) {
  const [[list, ...moreLists], [affixes, ...moreAffixes]] = [false, true].map((wanted) =>
    chosen.filter((file) => isAffixFile(file) === wanted),
  );
  if (moreLists.length || moreAffixes.length) return null;
  const partner = (old, fresh) => (old && stemOf(old) === stemOf(fresh) ? old : undefined);
  return { list: list ?? partner(earlier.list, affixes), affixes: affixes ?? partner(earlier.affixes, list) };
}

/** What to say of half a hunspell dictionary. */
export function missingHalf({ list, affixes }) {
  if (affixes && !list) return `Now choose ${stemOf(affixes)}.dic, which has the words.`;
  if (!affixes && /\.dic$/i.test(list?.name)) return `If there is a ${stemOf(list)}.aff, choose that too.`;
  return "";
}

/** A browser reports a file that it cannot send as a fault of the network, so these causes are looked for first. */
export async function formOf({ list, affixes }, mostBytes) {
  const form = new FormData();
  for (const [field, file] of Object.entries({ file: list, aff: affixes }).filter(([, file]) => file)) {
    if (file.size > mostBytes) throw new Failure(`${file.name} is over the limit of ${mostBytes / 2 ** 20} MiB.`, 413);
    try {
      await file.slice(0, 1).arrayBuffer();
    } catch {
      throw new Failure(`${file.name} cannot be read. If it has changed or moved, choose it again.`, 400);
    }
    form.append(field, file);
  }
  return form;
}
