import type { CheckReport } from '@gitops-health/core';
import { safe } from '../text/safe';
import { entriesOf, headlineOf, sectionsOf } from './summary';

/** GitHub takes 65,536 characters in a comment. */
const MAX_LENGTH = 60_000;

/** Text from a repository must not become a link, an image, HTML or a mention. */
function escaped(text: string): string {
  return safe(text)
    .replace(/[\\`*_[\]<>|~&$!]/g, '\\$&')
    .replace(/(@|#(?=\d)|:(?=\/\/)|\bwww(?=\.))/g, '$1<!-- -->');
}

export function renderMarkdown(report: CheckReport, all: boolean): string {
  const findings = entriesOf(report, all).map(
    ({ finding: { file, line, severity, rule, message, fix }, more }) =>
      [
        `- **${severity}** ${escaped(rule)} in ${escaped(`${file}:${line}`)}`,
        escaped(message),
        `**Fix:** ${escaped(fix)}`,
        ...(more ? [escaped(more)] : []),
      ].join('<br>\n  '),
  );
  const sections = sectionsOf(report, all).flatMap(({ title, lines }) => [
    `\n#### ${title}\n`,
    ...lines.map(line => `- ${escaped(line)}`),
  ]);
  const parts = [
    '### gitops check\n',
    `${escaped(headlineOf(report))}\n`,
    ...findings,
    ...sections,
  ];
  let length = 0;
  const fitting = parts.filter(part => all || (length += part.length + 1) <= MAX_LENGTH);
  return [
    ...fitting,
    ...(fitting.length < parts.length ? ['\nThe rest is cut off. Add --all to see it.'] : []),
  ].join('\n');
}
