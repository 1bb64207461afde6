import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { singleFlight } from '../async';
import { objectsAt, textAt, valueAt } from '../json';
import type { ClusterCredentials } from './connection';

interface Options {
  /** The `exec` key of a kubeconfig's user. */
  exec: unknown;
  command: string;
  /** What the plugin is told of the cluster, if it asks. */
  describeCluster(): object;
  /** Whether the plugin may talk to the user. Otherwise its messages, which may hold secrets, are dropped. */
  terminal: boolean;
  timeoutMs: number;
}

interface Issued extends ClusterCredentials {
  expiresAt: number;
}

/**
 * Runs a kubeconfig's credential plugin, and keeps its answer until that expires. The Kubernetes
 * client's own runner hides login prompts, and quotes the plugin's output in its errors.
 */
export class CredentialPlugin {
  private issued?: Issued;
  private readonly renew = singleFlight(() => this.run());

  constructor(private readonly options: Options) {}

  async credentials(): Promise<ClusterCredentials> {
    if (!this.issued || this.issued.expiresAt <= Date.now()) this.issued = await this.renew();
    return this.issued;
  }

  private async run(): Promise<Issued> {
    const { exec, command, terminal, timeoutMs } = this.options;
    const interactive =
      terminal && Boolean(process.stdin.isTTY) && textAt(exec, 'interactiveMode') !== 'Never';
    const args = valueAt(exec, 'args');
    const child = spawn(command, Array.isArray(args) ? args.map(String) : [], {
      env: this.environment(interactive),
      stdio: [interactive ? 'inherit' : 'ignore', 'pipe', terminal ? 'inherit' : 'ignore'],
      timeout: timeoutMs,
    });
    const [output, [code, signal]] = await Promise.all([
      text(child.stdout),
      once(child, 'close'),
    ]).catch(error => {
      throw this.failure(`cannot be started (${error.code}). ${textAt(exec, 'installHint')}`);
    });
    if (code !== 0) {
      const hint = terminal ? '' : ' Run kubectl with this kubeconfig to see its message.';
      throw this.failure(`ended with ${signal ?? `exit code ${code}`}.${hint}`);
    }
    return this.parse(output);
  }

  private environment(interactive: boolean): NodeJS.ProcessEnv {
    const { exec, describeCluster } = this.options;
    const given = objectsAt(exec, 'env').map(item => [textAt(item, 'name'), item.value]);
    const info = {
      kind: 'ExecCredential',
      apiVersion: textAt(exec, 'apiVersion'),
      spec: {
        interactive,
        ...(valueAt(exec, 'provideClusterInfo') === true && { cluster: describeCluster() }),
      },
    };
    return {
      ...process.env,
      ...Object.fromEntries(given),
      KUBERNETES_EXEC_INFO: JSON.stringify(info),
    };
  }

  private parse(output: string): Issued {
    let status: unknown;
    try {
      status = valueAt(JSON.parse(output), 'status');
    } catch {
      // The parser's message would quote the output, which may be a token.
      throw this.failure('did not answer in JSON.');
    }
    const [token, cert, key] = ['token', 'clientCertificateData', 'clientKeyData'].map(
      field => textAt(status, field) || undefined,
    );
    if (!token && !cert) throw this.failure('returned neither a token nor a certificate.');
    const expiresAt = Date.parse(textAt(status, 'expirationTimestamp')) || Infinity;
    return { token, cert, key, expiresAt };
  }

  private failure(what: string): Error {
    return new Error(`the credential plugin ${this.options.command} ${what}`);
  }
}
