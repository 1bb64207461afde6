import type { SyncPlan } from '@gitops-health/plugin-gitops-common';
import { CommandBlock } from '../common/CommandBlock';
import { Folded } from '../common/Folded';
import { Muted, Panel, Part, Row, Section, Stack } from '../common/layout';
import { ReleaseLink } from '../common/names';
import { nameOf } from '../common/words';

type State = SyncPlan['waves'][number]['releases'][number]['state'];

const STATES: Record<State, string> = {
  done: 'done',
  'to-sync': 'to sync',
  'not-created': 'not created yet',
};

/** What `gitops sync` would do for an app of apps. */
export function SyncPlanCard({ plan }: { plan: SyncPlan }): JSX.Element {
  return (
    <Section title={`Sync ${nameOf(plan.parent)} in order`}>
      <Panel>
        <Stack>
          <div style={{ display: 'flex', flexWrap: 'wrap', gap: '16px 40px' }}>
            {plan.waves.map(({ wave, releases }) => (
              <Part key={wave} label={`Wave ${wave}`}>
                <Folded items={releases} limit={6} keyOf={({ ref }) => ref}>
                  {({ ref, state }) => (
                    <Row gap={0.75}>
                      {state === 'not-created' ? nameOf(ref) : <ReleaseLink release={ref} />}
                      <Muted>{STATES[state]}</Muted>
                    </Row>
                  )}
                </Folded>
              </Part>
            ))}
          </div>
          <Stack gap={1}>
            <Muted>This syncs one wave at a time, and stops at the first failure.</Muted>
            <CommandBlock text={plan.command} cluster={plan.commandCluster} />
          </Stack>
        </Stack>
      </Panel>
    </Section>
  );
}
