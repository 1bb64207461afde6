import fs from 'node:fs';
import path from 'node:path';

const HEADING_OR_BLOCK =
  /^#+ (?<heading>.+)$|^```(?<language>\w+)(?: title="(?<file>.+)")?\n(?<text>[^]*?)^```$/gm;

/** Does what the code blocks of a Markdown page say, section by section. */
export class Manual {
  #sections = new Map();
  #followed = new Set();

  constructor(markdown) {
    let blocks = [];
    for (const { groups } of markdown.matchAll(HEADING_OR_BLOCK)) {
      if (groups.heading) this.#sections.set(groups.heading, (blocks = []));
      else blocks.push(groups);
    }
  }

  /** Hands each `sh` block to `shell`, applies each `diff` and appends each `yaml`, in `folder`. */
  async follow(heading, folder, shell) {
    const blocks = this.#sections.get(heading) ?? [];
    if (blocks.length === 0) throw new Error(`The manual has no code under "${heading}".`);
    this.#followed.add(heading);
    const outputs = [];
    for (const { language, file, text } of blocks) {
      if (language === 'sh') outputs.push(await shell(text));
      else if (language === 'diff' && file) applyDiff(path.join(folder, file), text);
      else if (language === 'yaml' && file) fs.appendFileSync(path.join(folder, file), `\n${text}`);
      else throw new Error(`Cannot follow the ${language} block under "${heading}".`);
    }
    return outputs.join('');
  }

  /** The headings whose code has not been run. */
  unfollowed() {
    return [...this.#sections]
      .filter(([heading, blocks]) => blocks.length > 0 && !this.#followed.has(heading))
      .map(([heading]) => heading);
  }
}

/** Hunks are separated by ` ...`. Each goes where a reader would put it: at the first match. */
function applyDiff(file, diff) {
  let text = fs.readFileSync(file, 'utf8');
  for (const hunk of diff.split(/^ \.\.\.\n/m)) {
    const before = hunk.replace(/^\+.*\n/gm, '').replace(/^ /gm, '');
    if (!text.includes(before)) throw new Error(`${file} does not have the lines:\n${before}`);
    text = text.replace(before, () => hunk.replace(/^[ +]/gm, ''));
  }
  fs.writeFileSync(file, text);
}
