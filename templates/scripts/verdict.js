// What the page says of an implication: whether it holds, what breaks it, and what that has to do with unknown cells.

/** @import { Doubt } from "./certainty.js" */
/** @import { Context } from "./context.js" */
/** @import { LoadedReport } from "./data.js" */
/** @import { Content } from "./types.js" */
import { bit, bitsOf, has, members, size, union } from "./bits.js";
import { element, paragraph } from "./elements.js";
import { SHORT_SET } from "./names.js";
import { gettext, series } from "./words.js";

/** @typedef {{ premise: bigint, conclusion: bigint }} Implication */

const NAMES_OF_A_GAP = 3;

/**
 * Whether the implication holds in the working context, and what breaks it if not.
 * @type {(report: LoadedReport, implication: Implication) => Content}
 */
export function verdict({ context, doubt }, implication) {
  const { premise, conclusion } = implication;
  const claim = [context.attributes.set(premise), " → ", context.attributes.set(conclusion)];
  const holders = context.extent(premise);
  const exceptions = holders & ~context.extent(conclusion);
  /** @param {Content} text */
  const line = (text) => element("p", { class: "verdict" }, text);
  if (exceptions) {
    const text = doubt
      ? gettext("%(claim)s does not hold in the working context.", { claim })
      : gettext("%(claim)s does not hold.", { claim });
    return [line(text), counterexample(context, implication, exceptions)];
  }
  const values = { claim, support: size(holders) };
  if (!doubt) return line(gettext("%(claim)s holds, with support %(support)s.", values));
  return context.undecided(premise)
    ? line(gettext("%(claim)s holds in the working context, with a known support of %(support)s.", values))
    : line(gettext("%(claim)s holds in the working context, with support %(support)s.", values));
}

/**
 * An object that is known to break the implication or, failing that, one that may.
 * @param {Context} context
 * @param {Implication} implication
 * @param {bigint} exceptions The objects that break it in the working context.
 */
function counterexample(context, { premise, conclusion }, exceptions) {
  const guessedInPremise = union(members(premise).map((m) => context.guessedIn(m)));
  const known = exceptions & ~guessedInPremise & ~context.mightHave(conclusion);
  const [g] = members(known || exceptions);
  const object = context.objects.one(g);
  const lacking = conclusion & ~context.intent(bit(g));
  if (!known) {
    const values = { object, cells: context.cellNames(context.guessedCells(bit(g), premise | lacking)) };
    return context.isFilled
      ? paragraph(
          gettext(
            "As the table was completed, %(object)s breaks it. That rests on what is unknown: %(cells)s.",
            values,
          ),
        )
      : paragraph(gettext("%(object)s may break it. That rests on what is unknown: %(cells)s.", values));
  }
  // If it is known to lack none of them, the scales rule out that it has them all.
  const knownToLack = bitsOf(members(lacking).filter((m) => !has(context.guessedIn(m), g)));
  const attributes = context.attributes.set(knownToLack || conclusion);
  const example = gettext("Counterexample: %(object)s has the premise but lacks %(attributes)s.", {
    object,
    attributes,
  });
  const count = size(known);
  if (count === 1) return paragraph(example);
  const total = context.guessed
    ? gettext("In all, %(count)s rows of the table are known to break it.", { count })
    : gettext("In all, %(count)s rows of the table break it.", { count });
  return paragraph(example, " ", total);
}

/**
 * Whether the implication holds whatever the unknown cells are.
 * @type {(doubt: Doubt, implication: Implication) => Content}
 */
export function certainty(doubt, { premise, conclusion }) {
  const { objects, attributes } = doubt.context;
  const { status, refuters, gaps } = doubt.judge(premise, conclusion);
  if (status === "certain") return gettext("It is certain: it holds in this table, whatever its unknown cells are.");
  if (status === "about unknown cells") return gettext("It names a column of unknown cells, which no completion has.");
  if (status === "refuted") {
    const object = objects.one(members(refuters)[0]);
    return gettext("It fails in every completion: %(object)s is known to break it.", { object });
  }
  const named = gaps.slice(0, SHORT_SET).map(([g, column]) => {
    const names = column.length > 1 ? attributes.set(bitsOf(column), NAMES_OF_A_GAP) : attributes.one(column[0]);
    return ["(", objects.one(g), ", ", names, ")"];
  });
  return gettext("It is possible, but not certain: it depends on the unknown cells %(cells)s.", {
    cells: series(named, gaps.length),
  });
}
