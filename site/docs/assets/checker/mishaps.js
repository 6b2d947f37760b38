// What goes wrong at a real table, asked in sheets: a slip of the finger, a foul, a missed stretch
// of play, giving up. `change` is given the call to Python that writes the answer down.
import { card, deck, backdropOf, spelt, UNSEEN } from "./drawing.js";
import { action, buttonRow, element, formSheet, guarded, paragraph } from "./page.js";
import { say, sheet, toast, words } from "./page.js";
import { countField } from "./placing.js";
import { python } from "./python.js";

const heading = (text) => element("h3", {}, text);

/** A heading over a button for each offer, or nothing if there is no offer. */
function choices(title, offers, call, change) {
  const choice = ({ key, label }) =>
    action(label, () => change(call, { choice: key }), { dataset: { do: call } });
  return offers.length ? [heading(title), buttonRow(...offers.map(choice))] : [];
}

/** Says why a card is grey, and offers to play it as a foul or to put its earlier move right. */
export async function askAboutCard(given, { position, rows }, change) {
  const grey = spelt(position, given.card);
  const { said, fouls, instead } = await python.call("why", given);
  const mend = guarded(async (name) => {
    await change("mend", { card: given.card, instead: name });
    toast(say("mended", { card: grey }));
  });
  const draw = (name) =>
    card(backdropOf(position), name, {
      disabled: !instead.includes(name),
      onclick: () => mend(name),
    });
  const unseen = action(words.unseen, () => mend(UNSEEN), { hidden: !instead.includes(UNSEEN) });
  const mending = [deck(rows, draw), buttonRow(unseen)];
  sheet(
    grey,
    ...said.map((text) => paragraph(text)),
    ...choices(words.foul, fouls, "foul", change),
    ...(instead.length ? [heading(words.mend), ...mending] : []),
  );
}

function askWhereItStands({ names, sizes }, talon, change) {
  const players = names.map((name, seat) => {
    const leads = element("input", { type: "radio", name: "first", value: seat, required: true });
    const label = element("label", { className: "ck-rule" }, leads, name);
    const size = countField({ name: "size", value: sizes[seat], ariaLabel: name });
    return element("div", { className: "ck-size" }, label, size);
  });
  const inTalon = countField({ name: "talon", value: talon, max: talon });
  const fields = [
    element("fieldset", {}, element("legend", {}, words["gap-sizes"]), ...players),
    element("label", { className: "ck-size" }, words.talon, inTalon),
  ];
  formSheet({ title: words["gap-title"], submit: words["gap-go"] }, fields, (data) => {
    const [first, left] = [Number(data.get("first")), Number(data.get("talon"))];
    return change("gap", { sizes: data.getAll("size").map(Number), talon: left, first });
  });
}

export async function askWhatHappened({ text, position }, change) {
  const { fouls, resigning, results, talon } = await python.call("happened", { text });
  // The sheet closes on this tap, and the next opens after that.
  const goOn = () => setTimeout(() => askWhereItStands(position, talon, change));
  const resume = action(words["gap-on"], goOn, { dataset: { do: "gap" } });
  sheet(
    words.happened,
    heading(words.gap),
    talon === null ? paragraph(words["gap-pile"]) : buttonRow(resume),
    ...choices(words["gap-end"], results, "result", change),
    ...choices(words.resigns, resigning, "resign", change),
    ...choices(words["foul-take"], fouls, "foul", change),
  );
}
