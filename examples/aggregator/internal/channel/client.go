package channel

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/remote"
	"github.com/partmatch/partmatch/examples/aggregator/internal/secret"
)

// A client makes a channel's requests, and sorts their failures.
type client struct {
	base    *url.URL
	http    http.Client
	secrets secret.Values
}

func (c *client) setUp(base *url.URL, caFile string) (err error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	if transport.TLSClientConfig, err = remote.TLS(caFile); err != nil {
		return err
	}
	// A redirect would turn a POST into a GET that succeeds.
	c.base, c.http = base, http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return nil
}

type request struct {
	url    *url.URL
	header http.Header
	body   []byte // makes it a POST
	writes bool
}

func (c *client) do(ctx context.Context, r request) ([]byte, error) {
	var sent atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(true) }})
	method := http.MethodGet
	if r.body != nil {
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(ctx, method, r.url.String(), bytes.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	req.Header = http.Header{"Content-Type": {"application/json"}, "User-Agent": {"partmatch-aggregator"}}
	for name, values := range r.header {
		req.Header.Set(name, values[0])
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, &Failure{Err: remote.InWords(err), Unsure: r.writes && sent.Load()}
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 32<<20)) // a cut body fails whoever needs it
	if resp.StatusCode/100 == 2 {
		return body, nil
	}
	f := &Failure{Err: statusError{resp.StatusCode, c.quote(string(body))}, RetryAfter: remote.RetryAfter(resp.Header, time.Hour)}
	switch resp.StatusCode {
	case http.StatusTooManyRequests:
		f.Kind = Throttled
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		f.Kind = Rejected
	case http.StatusInternalServerError:
		f.Kind = Broken
	case http.StatusGone:
		f.Kind = Gone
	case http.StatusBadGateway, http.StatusGatewayTimeout: // the shop behind the proxy may still be at it
		f.Unsure = r.writes
	}
	return nil, f
}

// doJSON decodes the reply. One that is not JSON is from something in front of the shop.
func doJSON[T any](ctx context.Context, c *client, r request) (reply T, err error) {
	body, err := c.do(ctx, r)
	if err != nil {
		return reply, err
	}
	body = bytes.TrimLeft(body, "\ufeff \t\r\n") // a PHP file of the site may start with a byte-order mark
	if err := json.Unmarshal(body, &reply); err != nil {
		return reply, failure(Unavailable, "the reply is not the expected JSON: %w", err)
	}
	return reply, nil
}

// quote returns the start of what a shop said. More is screened than is shown, so that no secret is cut in two.
func (c *client) quote(said string) string {
	const screened = 2000
	said = fmt.Sprintf("%.*s", screened, strings.Join(strings.Fields(said), " "))
	return fmt.Sprintf("%.200s", c.secrets.Screen(said))
}

type statusError struct {
	code int
	body string
}

func (e statusError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("%d %s: %s", e.code, http.StatusText(e.code), e.body), ": ")
}

// A directory remembers what a shop calls each SKU. Entries expire, so that changed settings are seen.
type directory[T any] map[string]entry[T]

type entry[T any] struct {
	found []T
	at    time.Time
}

// fill looks up, a lot at a time, the SKUs that it does not know.
func (d directory[T]) fill(items []Item, lot int, lookUp func(skus []string) (map[string][]T, error)) error {
	var missing []string
	for _, item := range items {
		if time.Since(d[item.SKU].at) > time.Hour {
			missing = append(missing, item.SKU)
		}
	}
	for len(missing) > 0 {
		skus := missing[:min(lot, len(missing))]
		found, err := lookUp(skus)
		if err != nil {
			return err
		}
		for _, sku := range skus {
			d[sku] = entry[T]{found[sku], time.Now()}
		}
		missing = missing[len(skus):]
	}
	return nil
}

// refuse also forgets the SKU, so that the next try looks it up again.
func (d directory[T]) refuse(sku, why string) Outcome {
	delete(d, sku)
	return Outcome{SKU: sku, Refusal: why}
}

const noSuchSKU = "the shop has no such SKU"
