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
import { Decisions } from './Decisions';
import { Grants } from './Grants';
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
  settings: Caller['settings'];
}

/** Gives each caller their view of the fleet. Routes and MCP actions both start here. */
export class Access {
  private readonly decisions = new LRUCache<string, Decisions>({
    max: CACHED_USERS,
    ttl: CACHE_MS,
    ttlAutopurge: true,
  });

  constructor(private readonly options: Options) {
    options.claims.onChange(() => this.decisions.forEach(cached => cached.forgetEntities()));
  }

  async viewerOf(request: Parameters<HttpAuthService['credentials']>[0]): Promise<Viewer> {
    const allow: ('user' | 'service')[] = ['user', 'service'];
    return this.viewer(await this.options.httpAuth.credentials(request, { allow }));
  }

  viewer(credentials: BackstageCredentials): Viewer {
    const { auth, permissions, userInfo, claims, settings } = this.options;
    const fresh = (): Decisions =>
      new Decisions(permissions, credentials, ref => claims.entities.get(ref)?.owners);
    const common = { credentials, claims, settings };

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
    let decisions = this.decisions.get(key);
    if (!decisions) {
      decisions = fresh();
      // The cached decisions ask with these credentials, so they must not outlive them.
      const left = (credentials.expiresAt?.getTime() ?? Infinity) - Date.now();
      if (left > CACHE_MS) this.decisions.set(key, decisions);
    }
    return new Viewer({
      ...common,
      grants: new Grants(decisions, true),
      freshGrants: () => new Grants(fresh(), true),
      ownershipRefs: async () => (await userInfo.getUserInfo(credentials)).ownershipEntityRefs,
    });
  }
}
