// The server's messages are also those of the command line and of programs. Here they are put into the page's terms.

// Each pattern begins by matching text in quotes, which is the user's own and must stay as it is.
const outsideQuotes = (pattern) => new RegExp(`"[^"]*"|(${pattern.source})`, "g");

const REWORDINGS = [
  [/\b[Tt]he (?:parameter|field) "\w+"/, (found) => fieldCalled(found.split('"')[1])],
  [/--words, --min-length, --including or --weight/, () => "fewer, longer or familiar words, or one to include"],
  [/run `wordindex db [^`]*`/, () => "whoever runs the server can mend that"],
  // Advice that names a command, a route or a file of the manual, in brackets or as the rest of the message.
  [/ \([^()]*(?:`wordindex |docs\/)[^()]*\)/, () => ""],
  [/[;.] [^;."]*(?:`wordindex |\/api\/).*/, () => "."],
  [/(?<![\w-])--[a-z][a-z-]*/, (flag) => fieldCalled(flag.slice(2).replaceAll("-", "_"))],
].map(([pattern, reword]) => [outsideQuotes(pattern), reword]);

/** So "add a filter such as --length" becomes "add a filter such as “Length”". */
export const inPageTerms = (message) =>
  REWORDINGS.reduce(
    (text, [pattern, reword]) => text.replace(pattern, (whole, found) => (found ? reword(found) : whole)),
    message,
  );

/** The label of the field with that name, in the view that is shown. */
function fieldCalled(name) {
  const label = document.querySelector(`main > :not([hidden]) [name="${name}"]`)?.labels?.[0];
  return `“${label?.firstChild.nodeValue?.trim() || name.replaceAll("_", " ")}”`;
}
