import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DeployCommand, helmSubcommand } from './DeployCommand';

it.each([
  ['helm upgrade --install web ./chart', 'upgrade'],
  ['/usr/local/bin/helm3 install web ./chart', 'install'],
  ['helm -n upgrade rollback web', 'rollback'],
  ['helm --debug -nshop --kube-context=prod upgrade web', 'upgrade'],
  ['helm secrets upgrade web', 'secrets'],
  ['helmfile upgrade', undefined],
  ['sh -c helm upgrade', undefined],
])('the subcommand of %j is %j', (line, expected) => {
  expect(helmSubcommand(line.split(' '))).toBe(expected);
});

describe('a command', () => {
  let folder: string;
  const file = (name: string) => path.join(folder, name);
  const appears = async (name: string) => {
    while (!fs.statSync(file(name), { throwIfNoEntry: false })?.size) await sleep(10);
  };

  /** A program that notes its arguments and signals, and ends when told to. */
  async function started(name: string, ...args: string[]) {
    const script = `#!${process.execPath}
      const fs = require('fs');
      const note = (name, text) => fs.appendFileSync(__dirname + '/' + name, text);
      for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => note('signals', signal));
      note('args', JSON.stringify(process.argv.slice(2)));
      setInterval(() => fs.existsSync(__dirname + '/end') && setTimeout(process.exit, 50, 7), 10);`;
    fs.writeFileSync(file(name), script, { mode: 0o755 });
    const command = new DeployCommand([file(name), ...args], { outputToStderr: false });
    await command.start();
    await appears('args');
    return command;
  }

  async function signalsOf(command: DeployCommand) {
    fs.writeFileSync(file('end'), '');
    await command.ended();
    return fs.existsSync(file('signals')) ? fs.readFileSync(file('signals'), 'utf8') : '';
  }

  beforeEach(() => {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), 'command-'));
  });
  afterEach(() => fs.rmSync(folder, { recursive: true }));

  it('gets its arguments as they are, and gives its exit code', async () => {
    const command = await started('deploy', '$HOME', 'a b;c', '*');
    await signalsOf(command);
    expect(JSON.parse(fs.readFileSync(file('args'), 'utf8'))).toEqual(['$HOME', 'a b;c', '*']);
    expect(command).toMatchObject({ state: 'failed', exit: { code: 7 } });
  });

  it('gets one SIGTERM if it is helm upgrade, however often it is stopped', async () => {
    const command = await started('helm', 'upgrade');
    command.stop();
    await appears('signals');
    command.stop();
    command.interrupt('SIGINT');
    expect(await signalsOf(command)).toBe('SIGTERM');
  });

  it('gets no signal if it is helm rollback', async () => {
    const command = await started('helm', 'rollback');
    command.stop();
    command.interrupt('SIGINT');
    expect(await signalsOf(command)).toBe('');
  });

  it("gets only the user's own signal if it is another program", async () => {
    const command = await started('deploy', 'upgrade');
    command.stop();
    command.interrupt('SIGINT');
    await appears('signals');
    expect(await signalsOf(command)).toBe('SIGINT');
  });

  it('is bad input if there is no such program', async () => {
    const command = new DeployCommand([file('missing')], { outputToStderr: false });
    await expect(command.start()).rejects.toThrow(/Cannot run .*missing: there is no such program/);
  });
});
