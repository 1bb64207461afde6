import { load } from 'js-yaml';
import {
  hasUnknown,
  joinBuilds,
  lenientList,
  manifestsIn,
  mergeMaps,
  named,
  notBuilt,
  type Build,
  type Checkout,
  type Manifest,
  type RawObject,
} from '../../../extension';
import { isSelected, requirements } from '../config';
import { APPLICATION } from '../kinds';
import { fill, NotGenerated, parametersOf } from './generators';

const FINALIZER = 'resources-finalizer.argocd.argoproj.io';

export function generateApplications(set: Manifest, checkout: Checkout): Build {
  const spec = set.object.at('spec');
  const isGoTemplate = spec.isTrue('goTemplate');
  const builds = lenientList(spec, 'generators').flatMap(generator => {
    const own = generator
      .keys()
      .map(type => generator.raw(type, 'template'))
      .find(Boolean);
    const template = mergeMaps(spec.raw('template'), own);
    try {
      return parametersOf(generator, { checkout, isGoTemplate }).map(parameters =>
        applicationOf(
          set,
          fill(template, parameters, isGoTemplate),
          fill(spec.document('templatePatch') ?? '', parameters, isGoTemplate) as string,
        ),
      );
    } catch (error) {
      if (error instanceof NotGenerated) return notBuilt(named(set), error.message);
      throw error;
    }
  });
  return joinBuilds(...builds);
}

function applicationOf(set: Manifest, filled: unknown, patch: string): Build {
  const unsupported = notBuilt(
    named(set),
    'Its template uses something that is not supported here.',
  );
  let patched: unknown;
  try {
    patched = mergeMaps(filled, load(patch));
  } catch {
    return unsupported;
  }
  const keeps = set.object.isTrue('spec', 'syncPolicy', 'preserveResourcesOnDeletion');
  const manifests = manifestsIn(
    mergeMaps(mergeMaps({ metadata: { finalizers: keeps ? [] : [FINALIZER] } }, patched), {
      apiVersion: `${APPLICATION.group}/v1alpha1`,
      kind: APPLICATION.kind,
      metadata: { namespace: set.namespace },
    }),
    set.file,
  );
  return manifests.length === 0 || hasUnknown(manifests[0].name) || patch.startsWith('${')
    ? unsupported
    : joinBuilds({ manifests });
}

/** The set with the status that names the step of each Application, if it syncs in steps. */
export function withSteps(set: Manifest, applications: readonly Manifest[]): RawObject[] {
  const steps = lenientList(set.object, 'spec', 'strategy', 'rollingSync', 'steps').map(
    requirements,
  );
  if (steps.length === 0) return [];
  const applicationStatus = applications.map(({ name, object }) => ({
    application: name,
    step: 1 + steps.findIndex(step => isSelected(step, object.labels(['metadata', 'labels']))),
  }));
  const added = { metadata: { namespace: set.namespace }, status: { applicationStatus } };
  return [mergeMaps(set.object.value, added) as RawObject];
}
