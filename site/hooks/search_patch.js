// Stands before Material's search worker, which has no setting for any of this. search_index.py
// checks that the worker still has what is changed here.
/* global lunr */
{
  // Words are compared with «е» for «ё». Lunr reads a hyphen before a word as "without this word",
  // so the hyphens of a flag such as --strict become a letter that merely looks like one.
  const plain = (text) =>
    text
      .replace(/ё/gi, "е")
      .replace(/(^|\s)(-+)/g, (_, space, hyphens) => space + "‐".repeat(hyphens.length));

  self.addEventListener("message", ({ data: message }) => {
    if (typeof message.data === "string") message.data = plain(message.data);
    // The index keeps “cannot-beat” whole, and so must a query.
    lunr.QueryLexer.termSeparator = /\s+/;
    // Each word of the index passes through this. A flag is also found without its hyphens.
    lunr.trimmer = (token) => {
      const word = plain(token.toString());
      return [...new Set([word, word.replace(/^‐+/, "")])].map((each) => token.clone(() => each));
    };
  });
}
