// A list of choices as buttons. A long one is folded up by its groups.

import { button, make, word } from "./dom.js";

const FEW = 8;

export function optionButton(option, choose) {
  const [name, ...details] = option.label.split(" · ");
  const label = [make("b", {}, name), details.length > 0 && make("small", {}, details.join(" · "))];
  return button(label, () => choose(option), { class: ["option", option.is_hostile && "hostile"] });
}

/** Those that a touch on the map would also take come last, since the map is the quicker way. */
export function optionList(options, isOnMap, mapHeading, choose) {
  const chips = (some) =>
    some.length > 0 &&
    make(
      "div",
      { class: "chips options" },
      some.map((option) => optionButton(option, choose)),
    );
  const folded = (title, some, content) =>
    make("details", {}, make("summary", {}, title, " ", make("small", {}, some.length)), content);
  const grouped = (some) => {
    const titles = new Set(some.map((option) => option.group));
    const groups = new Map(
      [...titles].map((title) => [title, some.filter((option) => option.group === title)]),
    );
    if (some.length <= FEW || groups.size === 1) return chips(some);
    const isLoose = (option) => !option.group || groups.get(option.group).length === 1;
    const rest = [...groups].filter(([, group]) => !isLoose(group[0]));
    return [
      chips(some.filter(isLoose)),
      rest.map(([title, group]) => folded(title, group, chips(group))),
    ];
  };
  const onMap = options.filter(isOnMap);
  if (options.length <= FEW || onMap.length <= 3) return grouped(options);
  return [
    grouped(options.filter((option) => !isOnMap(option))),
    folded(word(mapHeading), onMap, grouped(onMap)),
  ];
}
