// https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html
import { unique, type CheckReport } from '@gitops-health/core';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports
import { version } from '../../package.json';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };

/** In a message, square brackets would make a link. */
const plain = (text: string): { text: string } => ({ text: text.replace(/[[\]]/g, '\\$&') });

/** Code scanning wants paths from Git's top, which `prefix` leads from. */
export function sarifOf({ findings, notChecked }: CheckReport, prefix: string): object {
  const rules = unique(findings.map(({ rule }) => rule));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: {
            name: 'gitops check',
            version,
            rules: rules.map(id => ({ id, shortDescription: { text: id } })),
          },
        },
        invocations: [
          {
            executionSuccessful: true,
            toolExecutionNotifications: [
              ...new Set(notChecked.map(({ what, why }) => `Not checked: ${what}. ${why}`)),
            ].map(text => ({ level: 'note', message: plain(text) })),
          },
        ],
        results: findings.map(({ rule, subject, severity, message, fix, file, line }) => ({
          ruleId: rule,
          ruleIndex: rules.indexOf(rule),
          level: LEVELS[severity],
          message: plain(`${message}\nFix: ${fix}`),
          locations: [
            {
              physicalLocation: {
                artifactLocation: {
                  uri: (prefix + file).split('/').map(encodeURIComponent).join('/'),
                  uriBaseId: '%SRCROOT%',
                },
                region: { startLine: line },
              },
              logicalLocations: [{ fullyQualifiedName: subject }],
            },
          ],
        })),
      },
    ],
  };
}
