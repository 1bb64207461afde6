import { FETCH } from './messages';
import type { Problem } from './Problem';

export interface FetchFailure extends Pick<Problem, 'advice' | 'shared'> {
  /** In plain words, where the message is of a kind that is known. */
  why?: string;
  /** The fault is in reaching the source, and not in what was asked of it. */
  transport: boolean;
}

function hostOf(url: string | undefined): string {
  return /^(?:[\w+]+:\/\/)?(?:[^@/]*@)?([^:/]+)/.exec(url ?? '')?.[1] ?? 'its host';
}

/** Why a Git repository, registry or chart repository could not be read. */
export function readFetchFailure(message: string, url: string | undefined): FetchFailure {
  const host = hostOf(url);
  const shared = { type: 'host' as const, name: host };
  if (FETCH.certificate.test(message)) {
    return {
      why: `the TLS certificate of ${host} is not accepted${FETCH.expired.test(message) ? ', as it has expired' : ''} (x509)`,
      advice: `Renew the certificate of ${host}, or add its authority to the source’s credentials.`,
      shared,
      transport: true,
    };
  }
  if (FETCH.hostKey.test(message)) {
    return {
      why: `the SSH host key of ${host} is not the known one`,
      advice: `Verify the new key of ${host}, then put it in known_hosts.`,
      shared,
      transport: true,
    };
  }
  if (FETCH.credentials.test(message)) {
    return {
      why: `${host} refuses its credentials`,
      advice:
        'Renew the token or deploy key in the source’s Secret, and check that it may read this repository.',
      transport: true,
    };
  }
  const unreachable = FETCH.unreachable.exec(message);
  if (unreachable) {
    return {
      why: `${host} cannot be reached (${unreachable[0]})`,
      advice: `Check ${host}, and the DNS, proxy and network policy on the way to it.`,
      shared,
      transport: true,
    };
  }
  const ref = FETCH.noSuchRef.exec(message);
  if (ref) {
    return {
      why: `${url ?? 'its repository'} has no ${ref[1].replace('refs/heads/', 'branch ').replace('refs/tags/', 'tag ')}`,
      advice: 'Correct the branch, tag or version that is asked for, or push it.',
      transport: false,
    };
  }
  const chart = FETCH.noSuchChart.exec(message);
  if (chart) {
    return {
      why: `the repository has no version ${chart[2] ?? chart[4]} of the chart ${chart[1] ?? chart[3]}`,
      advice: 'Correct the chart’s name or version, or publish that version.',
      transport: false,
    };
  }
  return { transport: false };
}
