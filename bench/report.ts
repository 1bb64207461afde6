// Every figure beside its target, as Markdown or as JSON.
import type { Spread } from './util';

export interface Target {
  text: string;
  isMet(value: number): boolean;
}

/** A count has none. */
type Unit = 'ms' | 's' | 'kB' | 'MB' | 'times' | '';

interface Figure {
  name: string;
  value: number;
  unit: Unit;
  target?: Target;
  /** What the value was worked out from. */
  basis?: string;
}

const PERCENTILES = ['p50', 'p95'] as const;

export const count = (value: number): string => Math.round(value).toLocaleString('en-US');

export function under(limit: number): Target {
  return { text: `under ${count(limit)}`, isMet: value => value < limit };
}

export function atMost(limit: number): Target {
  return { text: `at most ${limit}`, isMet: value => value <= limit };
}

export function atLeast(limit: number): Target {
  return { text: `at least ${limit}`, isMet: value => value >= limit };
}

export function exactly(wanted: number): Target {
  return { text: `exactly ${wanted}`, isMet: value => value === wanted };
}

export class Section {
  readonly figures: Figure[] = [];

  constructor(readonly title: string) {}

  add(name: string, value: number, unit: Unit, target?: Target, basis?: string): void {
    if (!Number.isFinite(value)) throw new Error(`There is no figure for "${name}".`);
    this.figures.push({ name, value, unit, target, basis });
  }

  addRatio(name: string, [a, b]: number[], unit: Unit, target?: Target): void {
    this.add(name, a / b, 'times', target, `${shown(a, unit)} / ${shown(b, unit)}`);
  }

  addTimes(name: string, times: Spread, targetOfP95?: Target): void {
    this.add(`${name}, p50`, times.p50, 'ms', undefined, `${count(times.count)} samples`);
    this.add(`${name}, p95`, times.p95, 'ms', targetOfP95);
  }

  addTimeRatios(name: string, [a, b]: Spread[], target?: Target): void {
    for (const at of PERCENTILES) this.addRatio(`${name}, ${at}`, [a[at], b[at]], 'ms', target);
  }
}

export class Report {
  private readonly sections: Section[] = [];

  constructor(private readonly conditions: string) {}

  section(title: string): Section {
    this.sections.push(new Section(title));
    return this.sections.at(-1)!;
  }

  asJson(): string {
    const measures = this.sections.flatMap(({ title, figures }) =>
      figures.map(({ name, value, unit, target }) => ({
        name: `${title}: ${name}${unit && ` (${unit})`}`,
        value: Number(value.toFixed(3)),
        target: target?.text ?? null,
        met: target?.isMet(value) ?? null,
      })),
    );
    return JSON.stringify({ measures }, undefined, 2);
  }

  asMarkdown(): string {
    const tables = this.sections
      .filter(({ figures }) => figures.length > 0)
      .map(({ title, figures }) => `### ${title}\n\n${table(figures.map(cellsOf))}`);
    return [this.conditions, ...tables].join('\n\n');
  }
}

function shown(value: number, unit: Unit): string {
  const digits = value >= 100 || Number.isInteger(value) ? count(value) : value.toPrecision(3);
  return `${digits} ${unit}`.trim();
}

function cellsOf({ name, value, unit, target, basis = '' }: Figure): string[] {
  const verdict = target ? `${target.text}: ${target.isMet(value) ? 'met' : '**missed**'}` : '';
  return [name, shown(value, unit), verdict, basis];
}

function table(rows: string[][]): string {
  const head = ['measure', 'figure', 'target', 'from'];
  const widths = head.map((_, at) => Math.max(...[head, ...rows].map(row => row[at].length)));
  return [head, widths.map(width => '-'.repeat(width)), ...rows]
    .map(row => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`)
    .join('\n');
}
