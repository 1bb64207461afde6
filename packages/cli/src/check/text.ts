import type { CheckReport } from '@gitops-health/core';
import { blocks, colors, paragraph, wrap } from '../text/layout';
import { safe } from '../text/safe';
import { entriesOf, headlineOf, sectionsOf } from './summary';

const PAINTS = { error: colors.red, warning: colors.yellow, info: colors.cyan };

export function renderText(report: CheckReport, all: boolean): string {
  const entries = entriesOf(report, all);
  return blocks([
    ...entries.map(({ finding: { file, line, severity, rule, message, fix }, more = '' }) => [
      `${colors.bold(`${safe(file)}:${line}`)}: ${PAINTS[severity](severity)} ${colors.dim(safe(rule))}`,
      ...paragraph(message),
      ...paragraph(`Fix: ${fix}`),
      ...paragraph(more, colors.dim),
    ]),
    ...sectionsOf(report, all).map(({ title, lines }) => [
      colors.bold(title),
      ...lines.flatMap(line => paragraph(line)),
    ]),
    wrap(
      `${headlineOf(report)}${entries.some(({ more }) => more) ? ' Add --all to list each.' : ''}`,
      0,
    ),
  ]);
}
