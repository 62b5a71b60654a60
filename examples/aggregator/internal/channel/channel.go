// Package channel sets quantities on sales channels.
package channel

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/partmatch/partmatch/feed/source"

	"github.com/partmatch/partmatch/examples/aggregator/internal/secret"
)

// A Channel is somewhere that parts are sold. It is for one goroutine.
type Channel interface {
	// MaxBatch is how many items one Push takes.
	MaxBatch() int
	// Push sets quantities, and returns an Outcome for each item that it dealt with, even beside an
	// error. The others were not set, and come again. Its errors are *Failure.
	Push(ctx context.Context, items []Item) ([]Outcome, error)
}

// An Item is one of a channel's SKUs.
type Item struct {
	Product  string `json:"product"`
	SKU      string `json:"sku"`
	Quantity int    `json:"quantity"`
	// Version rises with each new quantity of the SKU.
	Version int64 `json:"version"`
}

// An Outcome is what became of an item.
type Outcome struct {
	SKU string
	// Refusal says why the quantity was not set.
	Refusal string
	// Warning names a setting under which the quantity will not stop sales.
	Warning string
}

// A Failure is a push that did not go through.
type Failure struct {
	Err  error
	Kind FailureKind
	// Unsure says that the request may yet take effect.
	Unsure     bool
	RetryAfter time.Duration
}

// A FailureKind says what to do next.
type FailureKind int

// The kinds of failure.
const (
	Unavailable FailureKind = iota // try again later
	Throttled                      // wait as asked; nothing is wrong
	Rejected                       // something in the batch is at fault
	Broken                         // the channel or something in the batch is at fault
	Gone                           // stop sending
)

func (f *Failure) Error() string { return f.Err.Error() }

// Unwrap returns the cause.
func (f *Failure) Unwrap() error { return f.Err }

func failure(kind FailureKind, format string, args ...any) *Failure {
	return &Failure{Kind: kind, Err: fmt.Errorf(format, args...)}
}

// Config describes a channel. A name that ends in Env names an environment variable.
type Config struct {
	Type    string          `toml:"type"`
	URL     string          `toml:"url"`
	Timeout source.Duration `toml:"timeout"`
	// KeyEnv is WooCommerce's consumer key, or Shopify's client id.
	KeyEnv string `toml:"key_env"`
	// SecretEnv is the secret that goes with the key, or that signs webhooks.
	SecretEnv string `toml:"secret_env"`
	// TokenEnv is a permanent Shopify access token, in place of those two.
	TokenEnv string `toml:"token_env"`
	// Location is the id of the Shopify location whose quantities are set.
	Location string `toml:"location"`
	// APIVersion is Shopify's, from 2026-04.
	APIVersion string `toml:"api_version"`
	// CAFile holds the certificates to trust in place of the system's.
	CAFile string `toml:"ca_file"`
	// Getenv gives the variables that the settings name.
	Getenv func(name string) string `toml:"-"`
}

// The types of channel.
const (
	Webhook     = "webhook"
	Shopify     = "shopify"
	WooCommerce = "woocommerce"
)

// PushTimeout is how long one push may take. WooCommerce saves a batch's products one by one, which is slow.
func (c Config) PushTimeout() time.Duration {
	if c.Type == WooCommerce {
		return cmp.Or(c.Timeout.Duration, time.Minute)
	}
	return cmp.Or(c.Timeout.Duration, 15*time.Second)
}

// Target changes when the channel is another place, of which nothing is known yet.
func (c Config) Target() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(c.Type+c.URL+c.Location)))
}

// Open checks the settings and reads the secrets. It makes no request.
func (c Config) Open() (Channel, error) {
	h := &client{secrets: secret.Values{Getenv: c.Getenv}}
	u, err := url.Parse(h.secrets.Expand(c.URL))
	switch {
	case h.secrets.Err != nil:
		return nil, h.secrets.Err
	case err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http":
		return nil, errors.New("the url must start with https:// and name a host")
	case u.Scheme == "http" && c.Type != Webhook:
		return nil, errors.New("a shop's url must start with https://, or its keys would travel in the clear")
	}
	h.secrets.AddKeysIn(u.String())
	if err := h.setUp(u, c.CAFile); err != nil {
		return nil, err
	}
	var opened Channel
	switch c.Type {
	case Webhook:
		opened, err = newWebhook(h, c)
	case Shopify:
		opened, err = newShopify(h, c)
	case WooCommerce:
		opened, err = newWooCommerce(h, c)
	default:
		err = fmt.Errorf("the type %q is not webhook, shopify or woocommerce", c.Type)
	}
	return discreet{opened, &h.secrets}, cmp.Or(h.secrets.Err, err)
}

// discreet screens whatever a channel reports, since a shop may quote a request.
type discreet struct {
	Channel
	secrets *secret.Values
}

func (d discreet) Push(ctx context.Context, items []Item) ([]Outcome, error) {
	outcomes, err := d.Channel.Push(ctx, items)
	for i := range outcomes {
		outcomes[i].Refusal = d.secrets.Screen(outcomes[i].Refusal)
	}
	if err == nil {
		return outcomes, nil
	}
	f := &Failure{Err: err}
	errors.As(err, &f)
	f.Err = d.secrets.ScreenError(f.Err)
	return outcomes, f
}

// batchKey is the same for each retry of a batch, and differs for any other.
func batchKey(content []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(content)) }
