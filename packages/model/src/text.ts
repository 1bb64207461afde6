/* eslint-disable no-control-regex */

/** A colour or cursor code, a title or link for the terminal, or a switch of character set. */
const ESCAPE_SEQUENCE =
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[()][0-~]/g;
/** These turn text around or hide in it. The two joiners stay, since some scripts need them. */
const INVISIBLE = /(?![\u200c\u200d])\p{Cf}|\r(?=\n)/gu;
const CONTROL = /(?![\n\t])[\p{Cc}\p{Zl}\p{Zp}]/gu;

/** Removes all that a terminal or a page would obey and not show. Lines and tabs stay. @public */
export function stripControlCharacters(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, '').replace(INVISIBLE, '').replace(CONTROL, ' ');
}

/** One line, in which a zero-width space keeps chat from seeing a mention or a URL. @public */
export function chatText(text: string): string {
  return stripControlCharacters(text)
    .replace(/\s+/g, ' ')
    .replace(/(?<![\p{L}\d])@(?=\S)|\/(?=\/)/gu, '$&\u200b');
}
