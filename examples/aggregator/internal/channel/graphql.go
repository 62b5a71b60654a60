package channel

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// graphQL is Shopify's Admin API, with its tokens and its rate limit.
type graphQL struct {
	*client
	version          string
	clientID, secret string
	token            string
	tokenExpires     time.Time
	bucket           bucket
}

// A bucket is the rate limit as Shopify last stated it.
type bucket struct {
	points, perSecond float64
	at                time.Time
	// costs has the last cost of each query. A search costs many times what a change does.
	costs map[string]float64
}

// costOf takes a query that has not run yet to cost as much as any that has.
func (b *bucket) costOf(query string) (cost float64) {
	if known, ok := b.costs[query]; ok {
		return known
	}
	for _, other := range b.costs {
		cost = max(cost, other)
	}
	return cost
}

// waitFor returns the time until the bucket can pay for a query.
func (b *bucket) waitFor(query string) time.Duration {
	const longestSeconds = 60
	short := b.costOf(query) - b.points
	if short <= 0 || b.perSecond <= 0 {
		return 0
	}
	seconds := min(short/b.perSecond, longestSeconds)
	return time.Until(b.at.Add(time.Duration(seconds * float64(time.Second))))
}

func newGraphQL(h *client, c Config) (*graphQL, error) {
	g := &graphQL{client: h, version: cmp.Or(c.APIVersion, "2026-10"), bucket: bucket{costs: map[string]float64{}}}
	g.token, g.clientID, g.secret = h.secrets.Get(c.TokenEnv), h.secrets.Get(c.KeyEnv), h.secrets.Get(c.SecretEnv)
	if (c.TokenEnv != "") == (c.KeyEnv != "" && c.SecretEnv != "") {
		return nil, errors.New("give key_env and secret_env (the app's client id and secret), or else token_env")
	}
	if g.version < "2026-04" {
		return nil, errors.New("api_version must be 2026-04 or later")
	}
	return g, nil
}

func (g *graphQL) authorize(ctx context.Context) error {
	if g.secret == "" || time.Until(g.tokenExpires) > time.Minute {
		return nil
	}
	form := url.Values{"grant_type": {"client_credentials"}, "client_id": {g.clientID}, "client_secret": {g.secret}}
	grant, err := doJSON[struct {
		Token     string `json:"access_token"`
		ExpiresIn int    `json:"expires_in"`
	}](ctx, g.client, request{
		url: g.base.JoinPath("admin/oauth/access_token"), header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, body: []byte(form.Encode()),
	})
	if err != nil {
		return failure(Unavailable, "getting an access token: %s", g.secrets.ScreenError(err).Error())
	}
	g.secrets.Add(grant.Token)
	g.token, g.tokenExpires = grant.Token, time.Now().Add(time.Duration(cmp.Or(grant.ExpiresIn, 3600))*time.Second)
	return nil
}

type graphQLReply[T any] struct {
	Data   *T
	Errors []struct {
		Message    string
		Extensions struct{ Code string }
	}
	Extensions struct {
		Cost struct {
			RequestedQueryCost float64
			ThrottleStatus     struct{ CurrentlyAvailable, RestoreRate float64 }
		}
	}
}

// query runs a query or a mutation. Shopify reports most failures inside a 200.
func query[T, V any](ctx context.Context, g *graphQL, text string, variables V) (*T, error) {
	throttled := func() error {
		return &Failure{Kind: Throttled, Err: errors.New("THROTTLED"), RetryAfter: g.bucket.waitFor(text)}
	}
	if wait := g.bucket.waitFor(text); wait > time.Second {
		return nil, throttled()
	} else if wait > 0 {
		time.Sleep(wait)
	}
	body, err := json.Marshal(struct {
		Query     string `json:"query"`
		Variables V      `json:"variables"`
	}{text, variables})
	if err = cmp.Or(err, g.authorize(ctx)); err != nil {
		return nil, err
	}
	reply, err := doJSON[graphQLReply[T]](ctx, g.client, request{
		g.base.JoinPath("admin/api", g.version, "graphql.json"), http.Header{"X-Shopify-Access-Token": {g.token}}, body, strings.HasPrefix(text, "mutation"),
	})
	if status := (statusError{}); errors.As(err, &status) && status.code == http.StatusUnauthorized {
		g.tokenExpires = time.Time{}
	}
	if err != nil {
		return nil, err
	}
	cost := reply.Extensions.Cost
	g.bucket.costs[text] = cost.RequestedQueryCost
	g.bucket.points, g.bucket.perSecond = cost.ThrottleStatus.CurrentlyAvailable, cost.ThrottleStatus.RestoreRate
	g.bucket.at = time.Now()
	for _, e := range reply.Errors {
		if e.Extensions.Code == "THROTTLED" {
			return nil, throttled()
		}
	}
	if len(reply.Errors) > 0 {
		e, kind := reply.Errors[0], Unavailable
		if e.Extensions.Code == "INTERNAL_SERVER_ERROR" {
			kind = Broken
		}
		return nil, failure(kind, "%s: %s", e.Extensions.Code, g.quote(e.Message))
	}
	if reply.Data == nil {
		return nil, failure(Unavailable, "the reply has no data")
	}
	return reply.Data, nil
}
