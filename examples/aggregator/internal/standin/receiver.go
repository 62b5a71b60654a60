package standin

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// A Receiver is a webhook endpoint that checks signatures and keeps the quantities.
type Receiver struct {
	Secret string

	mu        sync.Mutex
	intercept Intercept
	latest    map[string]Arrival
	arrivals  []Arrival
}

// An Arrival is one item of one message.
type Arrival struct {
	Product, SKU string
	Quantity     int
	Version      int64
	At           time.Time `json:"-"`
}

// An Intercept sees each signed message first. It returns false if it has answered instead.
type Intercept func(w http.ResponseWriter, r *http.Request, items []Arrival) bool

// NewReceiver makes one with a new secret.
func NewReceiver() *Receiver {
	return &Receiver{Secret: "whsec_" + base64.StdEncoding.EncodeToString([]byte(rand.Text())), latest: map[string]Arrival{}}
}

// Intercept sets or, with nil, removes the intercept.
func (c *Receiver) Intercept(f Intercept) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.intercept = f
}

func (c *Receiver) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var message struct{ Items []Arrival }
	body, _ := io.ReadAll(r.Body) // a cut one fails the signature
	verifier, err := standardwebhooks.NewWebhook(c.Secret)
	if err != nil || verifier.Verify(body, r.Header) != nil || json.Unmarshal(body, &message) != nil {
		http.Error(w, "bad signature", http.StatusUnauthorized)
		return
	}
	c.mu.Lock()
	intercept := c.intercept
	c.mu.Unlock()
	if intercept != nil && !intercept(w, r, message.Items) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, item := range message.Items {
		item.At = time.Now()
		c.latest[item.SKU], c.arrivals = item, append(c.arrivals, item)
	}
}

// Latest returns what last arrived for a SKU.
func (c *Receiver) Latest(sku string) (Arrival, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	a, ok := c.latest[sku]
	return a, ok
}

// Arrivals returns everything that arrived, in order. Do not modify it.
func (c *Receiver) Arrivals() []Arrival {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.arrivals)
}
