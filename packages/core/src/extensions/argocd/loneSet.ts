import { gist, lenientList, listed, type Fields } from '../../extension';

/** What an ApplicationSet tells, in a dump that has none of its Applications. */
export function describeLoneSet(set: Fields): string {
  const status = set.at('status');
  const names = lenientList(status, 'resources').flatMap(each => each.string('name') ?? []);
  const error = lenientList(status, 'conditions').find(
    each => each.string('type') === 'ErrorOccurred' && each.string('status') === 'True',
  );
  const reports = error ? `It reports an error: ${gist(error.message('message'))}. ` : '';
  const which = names.length > 0 ? ` (${listed(names)})` : '';
  return `${reports}Its Applications${which} are not in the dump, so their status is unknown. Add applications.argoproj.io to it.`;
}
