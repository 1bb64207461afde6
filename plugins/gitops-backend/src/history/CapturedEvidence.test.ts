import { cause, REF } from './__testUtils__/observations';
import { CapturedEvidence } from './CapturedEvidence';

const rolledBack: any = { ref: REF, attempt: { phase: 'rolled-back', id: '3' } };
const claims: any = {
  claimsOn: () => [
    { entityRef: 'component:default/mail', slice: ['Deployment/mail'] },
    { entityRef: 'component:default/web', slice: ['Deployment/web'] },
  ],
};

function setUp() {
  const evidence = jest.fn(async (): Promise<any> => cause());
  return { evidence, captured: new CapturedEvidence({ evidence }, claims) };
}

it('asks the database only for a release that was rolled back, and only once', async () => {
  const { evidence, captured } = setUp();
  expect(await captured.of({ ...rolledBack, attempt: { phase: 'succeeded' } })).toBeUndefined();
  expect(await captured.of(rolledBack)).toEqual({ ...cause(), logReaders: undefined });
  await captured.of(rolledBack);
  expect(evidence).toHaveBeenCalledTimes(1);
});

it("gives a slice its own evidence, and not its neighbour's", async () => {
  const { evidence, captured } = setUp();
  await captured.of({ ...rolledBack, slice: ['Deployment/web'] });
  expect(evidence.mock.calls).toEqual([[{ ref: REF, entityRef: 'component:default/web' }]]);
});

it('lets the live answer go without, where the database hangs', async () => {
  const { evidence, captured } = setUp();
  evidence.mockReturnValue(new Promise(() => {}));
  expect(await captured.of(rolledBack)).toBeUndefined();
});
