import type {
  AuthService,
  BackstageCredentials,
  HttpAuthService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { AuthenticationError } from '@backstage/errors';
import { LRUCache } from 'lru-cache';
import type { ClaimsIndex } from '../claims/ClaimsIndex';
import type { ReleaseMirror } from '../fleet/ReleaseMirror';
import { Decisions } from './Decisions';
import { Grants } from './Grants';
import { ReadableReleases } from './ReadableReleases';
import type { Caller } from './refusals';
import { Viewer } from './Viewer';

const CACHE_MS = 30_000;
const CACHED_USERS = 200;

interface Options {
  auth: AuthService;
  httpAuth: HttpAuthService;
  permissions: PermissionsService;
  userInfo: UserInfoService;
  claims: ClaimsIndex;
  releases: ReleaseMirror;
  settings: Caller['settings'];
}

/** Gives each caller their view of the fleet. Routes and MCP actions both start here. */
export class Access {
  private readonly users = new LRUCache<
    string,
    { decisions: Decisions; readable: ReadableReleases }
  >({
    max: CACHED_USERS,
    ttl: CACHE_MS,
    ttlAutopurge: true,
  });

  constructor(private readonly options: Options) {
    options.claims.onChange(() =>
      this.users.forEach(({ decisions }) => decisions.forgetEntities()),
    );
  }

  async viewerOf(request: Parameters<HttpAuthService['credentials']>[0]): Promise<Viewer> {
    const allow: ('user' | 'service')[] = ['user', 'service'];
    return this.viewer(await this.options.httpAuth.credentials(request, { allow }));
  }

  viewer(credentials: BackstageCredentials): Viewer {
    const { auth, permissions, userInfo, claims, settings } = this.options;
    const fresh = (): Decisions =>
      new Decisions(permissions, credentials, ref => claims.entities.get(ref)?.owners);
    const common = { credentials, claims, settings, readable: new ReadableReleases(this.options) };

    if (auth.isPrincipal(credentials, 'service')) {
      // Decided in this process, from the token's own restrictions: there is nothing to cache.
      const grants = new Grants(fresh(), false);
      const { subject } = credentials.principal;
      const ownershipRefs = async (): Promise<string[]> => [];
      return new Viewer({ ...common, subject, grants, freshGrants: () => grants, ownershipRefs });
    }
    if (!auth.isPrincipal(credentials, 'user')) throw new AuthenticationError('Sign in first.');

    const { userEntityRef, actor } = credentials.principal;
    const key = `${userEntityRef} ${actor?.subject ?? ''}`;
    let user = this.users.get(key);
    if (!user) {
      user = { decisions: fresh(), readable: common.readable };
      // The cached decisions ask with these credentials, so they must not outlive them.
      const left = (credentials.expiresAt?.getTime() ?? Infinity) - Date.now();
      if (left > CACHE_MS) this.users.set(key, user);
    }
    return new Viewer({
      ...common,
      readable: user.readable,
      grants: new Grants(user.decisions, true),
      freshGrants: () => new Grants(fresh(), true),
      ownershipRefs: async () => (await userInfo.getUserInfo(credentials)).ownershipEntityRefs,
    });
  }
}
