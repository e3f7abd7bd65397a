// Numbers and names as people read and type them.

/** The value of an exact chance such as "5/8". Its terms can be too long for a float. @param {string} exact */
export function chance(exact) {
  const [top, bottom = "1"] = exact.split("/");
  return Number((BigInt(top) * 10n ** 12n) / BigInt(bottom)) / 1e12;
}

/** Only what is impossible or certain reads as 0% or 100%. @param {string | number} given */
export function percent(given) {
  if (String(given) === "0" || String(given) === "1") return `${Number(given) * 100}%`;
  const share = typeof given === "string" ? chance(given) : given;
  if (share < 0.001) return "<0.1%";
  return share > 0.999 ? ">99.9%" : `${(share * 100).toFixed(1)}%`;
}

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "0");

/** A name or a value as it must be typed in an action or a setting. @param {string} word */
export const quoted = (word) => `"${word.replace(/["\\“”„‟]/g, "\\$&")}"`;

/** A key or a verb as a label. @param {string} key */
export function label(key) {
  return sentence(key.replace(/[-_]/g, " "));
}

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} action */
export const withoutActor = (action) => action.replace(/^(?:"(?:\\.|[^"])*"|[^:]*): /, "");

const WORD = /(?:([\p{L}\d_-]+)=)?((?:"(?:\\.|[^"])*"|[^\s"])+)/gu;
const PREPOSITIONS = ["to", "at", "via", "with", "on", "from", "through"];

/**
 * An action's words as a button reads: `move gait=zigzag split=3` is "Move, zigzag, split 3".
 * @param {string} words @param {(key: string | undefined, value: string) => boolean} [isObvious]
 */
export function spoken(words, isObvious = () => false) {
  const [[verb], ...rest] = words.matchAll(WORD);
  const parts = rest.map(([, key, written]) => {
    const value = written.replace(/"((?:\\.|[^"])*)"/g, (_, text) => text.replace(/\\(.)/g, "$1"));
    if (isObvious(key, value)) return "";
    if (key === undefined) return ` ${value}`;
    const noun = key.replace(/[-_]/g, " ");
    if (PREPOSITIONS.includes(key)) return ` ${noun} ${value}`;
    if (/^(true|yes)$/.test(value)) return `, ${noun}`;
    if (/^(false|no)$/.test(value)) return `, no ${noun}`;
    return /^[-+\d]/.test(value) ? `, ${noun} ${value}` : `, ${value.replace(/[-_]/g, " ")}`;
  });
  return label(verb) + parts.join("");
}

/** @param {string} name */
export function initials(name) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [name];
  const last = words[words.length - 1];
  if (words.length === 1) return [...last].slice(0, [...last].length === 3 ? 3 : 2).join("");
  return [...words[0]][0] + (/^\d{1,2}$/.test(last) ? last : [...last][0]);
}

/** @param {string} text @param {number} most */
export const shortened = (text, most) =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;
