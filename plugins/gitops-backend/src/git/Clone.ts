import { Git, type Sha } from '@gitops-health/core';
import { LRUCache } from 'lru-cache';
import { isolatedEnv } from './fetchInto';

/** Reads a clone as one fetch left it. Its releases ask much the same, so each question runs Git once. */
export class Clone extends Git {
  private readonly answers = new LRUCache<string, Promise<unknown>>({ max: 2_000 });

  constructor(readonly folder: string) {
    super({ folder, fetch: false, env: isolatedEnv() });
  }

  override resolve(name: string): Promise<Sha | undefined> {
    return this.once(`resolve ${name}`, () => super.resolve(name));
  }

  override header(commit: Sha): ReturnType<Git['header']> {
    return this.once(`header ${commit}`, () => super.header(commit));
  }

  override isAncestor(older: Sha, newer: Sha): Promise<boolean> {
    return this.once(`isAncestor ${older} ${newer}`, () => super.isAncestor(older, newer));
  }

  override changedFiles(from: Sha, to: Sha): Promise<string[]> {
    return this.once(`changedFiles ${from} ${to}`, () => super.changedFiles(from, to));
  }

  private once<T>(key: string, ask: () => Promise<T>): Promise<T> {
    if (!this.answers.has(key)) this.answers.set(key, ask());
    return this.answers.get(key) as Promise<T>;
  }
}
