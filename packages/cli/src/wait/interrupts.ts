import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Interrupts {
  signal: AbortSignal;
  /** As a shell gives it: 130 for Ctrl-C. */
  exitCode(): number;
  release(): void;
}

/** Until released, no signal ends this process: it must outlive the command that it runs. */
export function catchInterrupts(onSignal?: (signal: NodeJS.Signals) => void): Interrupts {
  const controller = new AbortController();
  const listener = (signal: NodeJS.Signals): void => {
    controller.abort(signal);
    onSignal?.(signal);
  };
  SIGNALS.forEach(signal => process.on(signal, listener));
  return {
    signal: controller.signal,
    exitCode: () => 128 + constants.signals[controller.signal.reason as NodeJS.Signals],
    release: () => SIGNALS.forEach(signal => process.off(signal, listener)),
  };
}
