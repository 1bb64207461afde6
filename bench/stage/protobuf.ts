// Just enough of Kubernetes' protobuf envelope to cut a list into the objects that etcd holds.
const MAGIC = Buffer.from('k8s\0');
const LENGTH_DELIMITED = 2;

export interface EncodedObject {
  namespace: string;
  name: string;
  bytes: Buffer;
}

export function splitList(
  answer: Buffer,
  { apiVersion, kind }: { apiVersion: string; kind: string },
): { objects: EncodedObject[]; continueToken: string } {
  const [list] = read(answer.subarray(MAGIC.length), 2);
  const type = Buffer.concat([field(1, Buffer.from(apiVersion)), field(2, Buffer.from(kind))]);
  const objects = read(list, 2).map(item => {
    const [metadata] = read(item, 1);
    const bytes = Buffer.concat([MAGIC, field(1, type), field(2, item)]);
    return { name: read(metadata, 1).join(), namespace: read(metadata, 3).join(), bytes };
  });
  return { objects, continueToken: read(read(list, 1)[0], 3).join() };
}

/** The values of one length-delimited field. Any other field of these messages is a varint. */
function read(message: Buffer, number: number): Buffer[] {
  const values: Buffer[] = [];
  let at = 0;
  const varint = (): number => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = message[at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  };
  while (at < message.length) {
    const [tag, size] = [varint(), varint()];
    if ((tag & 7) !== LENGTH_DELIMITED) continue;
    if (tag >> 3 === number) values.push(message.subarray(at, at + size));
    at += size;
  }
  return values;
}

function field(number: number, value: Buffer): Buffer {
  const head = [(number << 3) | LENGTH_DELIMITED];
  let size = value.length;
  for (; size >= 128; size >>= 7) head.push((size & 127) | 128);
  return Buffer.concat([Buffer.from([...head, size]), value]);
}
