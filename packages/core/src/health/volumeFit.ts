import { staticVolumesKey, VOLUME, type ClaimData, type VolumeData } from '../kinds/storage';
import type { ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { present } from '../util/collections';
import { parseQuantity } from '../util/quantity';
import { listed } from '../util/words';

type Claim = ObjectRecord<ClaimData>;
type Volume = ObjectRecord<VolumeData>;

/** Why the nearest of the volumes that a claim could take does not fit. Undefined if any fits. */
export function nearestMisfit(
  view: View,
  claim: Claim,
): { volume: Volume; why: string; advice: string } | undefined {
  const { wants, storageClass = '' } = claim.data;
  if (!wants) return undefined;
  const volumes = wants.volume
    ? present([view.get(VOLUME, claim.cluster, '', wants.volume)])
    : view.list(staticVolumesKey(claim.cluster, storageClass), VOLUME);
  const [nearest] = volumes
    .map(volume => ({
      volume,
      taken: whyTaken(claim, volume),
      differs: differences(claim, volume),
    }))
    // A free volume that differs was more likely meant for this claim than one in use.
    .sort(
      (a, b) =>
        Number(Boolean(a.taken)) - Number(Boolean(b.taken)) ||
        a.differs.length - b.differs.length ||
        a.volume.name.localeCompare(b.volume.name),
    );
  if (!nearest || (!nearest.taken && nearest.differs.length === 0)) return undefined;
  const { volume, taken, differs } = nearest;
  if (!taken) {
    return {
      volume,
      why: listed(differs),
      advice: 'Change the volume to fit the claim, or delete the claim and apply one that fits.',
    };
  }
  const advice =
    volume.data.phase === 'Released'
      ? 'If this claim should have the data on that volume, remove spec.claimRef from the volume. Otherwise create another volume.'
      : 'A volume serves one claim. Create another volume for this claim, or let the Pod use the claim that has it.';
  return { volume, why: taken, advice };
}

function whyTaken({ namespace, name }: Claim, { data }: Volume): string | undefined {
  if (data.phase === 'Released') return `is still reserved for the deleted claim ${data.claim}`;
  if (!data.claim || data.claim === `${namespace}/${name}`) return undefined;
  return `is already bound to another claim, ${data.claim}`;
}

function differences(
  { data: { wants, storageClass = '' } }: Claim,
  { data, labels }: Volume,
): string[] {
  const { size, accessModes = [], labels: selector = {} } = wants ?? {};
  return present([
    data.storageClass !== storageClass &&
      `has the storage class "${data.storageClass}" and not "${storageClass}"`,
    parseQuantity(data.size) < parseQuantity(size) &&
      `has a capacity of ${data.size}, less than the requested ${size}`,
    ...accessModes.map(mode => !data.accessModes.includes(mode) && `lacks the access mode ${mode}`),
    ...Object.entries(selector).map(
      ([key, value]) =>
        labels[key] !== value && `lacks the label ${key}=${value} of the claim’s selector`,
    ),
  ]);
}
