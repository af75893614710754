// Reading exact names from what is typed into a filter.

const MOST_SUGGESTIONS = 6;

/**
 * The index with exactly this name or, failing that, the only one that differs by accents or capitals.
 * A repeated name needs its subscript, or its key such as "a (2)".
 */
function exactly(names, text) {
  const keyed = names.indexOf(text);
  if (keyed !== undefined && !(names.subscripts[keyed] && names.names[keyed] === text)) return keyed;
  const [first, last] = [names.folded.indexOf(folded(text)), names.folded.lastIndexOf(folded(text))];
  return first >= 0 && first === last ? first : undefined;
}

/**
 * Names stand between commas or spaces, and may hold both: the longest name wins.
 * Gives the set, and the place in the text from which it names nothing, or null.
 */
function typedNames(names, text) {
  const words = [...text.matchAll(/[^\s,，、]+/g)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
  }));
  const whole = exactly(names, text);
  if (text && whole !== undefined) return { bits: bit(whole), stray: null };
  let bits = 0n;
  for (let first = 0; first < words.length;) {
    const indices = words.slice(first).map(({ end }) => exactly(names, text.slice(words[first].start, end)));
    const longest = indices.findLastIndex((index) => index !== undefined);
    if (longest < 0) return { bits, stray: words[first].start };
    bits |= bit(indices[longest]);
    first += longest + 1;
  }
  return { bits, stray: null };
}

/** Says that the end of a field's text is no name, and offers those that hold it. */
function suggestions(names, input, stray) {
  const [kept, text] = [input.value.slice(0, stray), input.value.slice(stray)];
  const take = (index) => () => {
    input.value = kept + (names.subscripts[index] ? names.text(index) : names.keys[index]);
    input.focus({ preventScroll: true });
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const buttons = names
    .search(text)
    .slice(0, MOST_SUGGESTIONS)
    .map((index) => [" ", button(names.one(index), take(index))]);
  return [gettext("No name is exactly “%(text)s”.", { text }), buttons];
}
