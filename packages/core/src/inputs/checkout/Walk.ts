import { HOME, type RenderedRelease } from '../../check/types';
import type { Checkout, Manifest, Rendering } from '../../release/checkout';
import { excusingFailures, joinBuilds, nameKey, seemsClusterScoped } from '../../release/manifests';
import { isKind, type ObjectName } from '../../store/record';
import { InputError, messageOf } from '../../util/errors';
import type { Repository } from './Repository';

const MAX_RELEASES = 50_000;

type Found = Map<string, Manifest>;

/** Follows the releases down from a root once, level by level. */
export class Walk {
  readonly releases: RenderedRelease[] = [];
  readonly clusters = new Map<string, string>();
  readonly found: Found = new Map();
  private readonly declarations = new Map<string, Manifest[]>();
  private readonly missed = new Set<string>();

  constructor(
    private readonly repository: Repository,
    private readonly foundBefore: Found,
  ) {}

  missedSomething(): boolean {
    return [...this.missed].some(key => this.found.has(key));
  }

  async from(start: Manifest): Promise<void> {
    const { kinds } = this.repository.registry;
    const startRef = kinds.releaseRef({ ...start, cluster: HOME });
    this.declarations.set(startRef, [start]);
    for (let level = [{ ref: startRef, cluster: HOME }]; level.length > 0;) {
      const rendered = await Promise.all(
        level.map(({ ref, cluster }) => this.render(ref, cluster)),
      );
      level = [];
      for (const release of rendered) {
        this.releases.push(release);
        const cluster = release.destination;
        for (const manifest of release.rendering.manifests) {
          this.found.set(`${cluster}/${nameKey(manifest)}`, manifest);
          const ref = this.toolOf(manifest) && kinds.releaseRef({ ...manifest, cluster });
          if (!ref || ref === startRef) continue;
          if (!this.declarations.get(ref)?.push(manifest)) {
            this.declarations.set(ref, [manifest]);
            level.push({ ref, cluster });
          }
        }
      }
      if (this.declarations.size > MAX_RELEASES)
        throw new InputError(
          `${start.file} leads to over ${MAX_RELEASES} releases, which is the limit.`,
        );
    }
  }

  private toolOf(manifest: Manifest): RenderedRelease['tool'] | undefined {
    return this.repository.registry.tools.find(
      ({ checkout, releases }) =>
        checkout && releases.some(kind => !kind.barrier && isKind(manifest, kind)),
    );
  }

  private async render(ref: string, cluster: string): Promise<RenderedRelease> {
    const declarations = this.declarations.get(ref) as Manifest[];
    const tool = this.toolOf(declarations[0]) as RenderedRelease['tool'];
    const checkout: Checkout = {
      ...this.repository.checkout,
      find: name => this.find(cluster, name),
    };
    let rendering: Rendering;
    try {
      rendering = this.completed(
        (await tool.checkout?.render(declarations[0], checkout)) ?? joinBuilds(),
        checkout,
      );
    } catch (error) {
      if (error instanceof InputError) throw error;
      const why = `It could not be rendered: ${messageOf(error)}.`;
      rendering = joinBuilds({
        notChecked: [{ what: declarations[0].file, why, mayHaveReleases: true }],
      });
    }
    const alias = rendering.destination;
    if (alias && !this.clusters.has(alias))
      this.clusters.set(alias, alias.replace(/^\w+:\/\//, '').replace(/[:/\s]+/g, '-'));
    return {
      ref,
      tool,
      declarations,
      cluster,
      destination: this.clusters.get(alias ?? '') ?? cluster,
      rendering,
    };
  }

  /** With each manifest in its namespace, and with what controllers make of them. */
  private completed(rendering: Rendering, checkout: Checkout): Rendering {
    const manifests = rendering.manifests.map(manifest => {
      const namespace = seemsClusterScoped(manifest)
        ? ''
        : manifest.namespace || rendering.namespace || 'default';
      return namespace === manifest.namespace ? manifest : { ...manifest, namespace };
    });
    const generated = manifests.flatMap(madeBy =>
      this.repository.registry.tools.flatMap(tool => {
        const build = tool.checkout?.generate?.(madeBy, checkout);
        return build
          ? { ...build, manifests: build.manifests.map(each => ({ ...each, madeBy })) }
          : [];
      }),
    );
    const build = joinBuilds({ ...rendering, manifests }, ...generated);
    const submodule = this.repository.submodules.find(path =>
      build.failures.some(({ message }) => message.includes(path)),
    );
    return {
      ...rendering,
      ...(submodule
        ? excusingFailures(build, submodule, 'This submodule is not checked out.')
        : build),
    };
  }

  private find(cluster: string, name: ObjectName): Manifest | undefined {
    const key = `${cluster}/${nameKey(name)}`;
    const manifest = this.found.get(key) ?? this.foundBefore.get(key);
    if (!manifest) this.missed.add(key);
    return manifest;
  }
}
