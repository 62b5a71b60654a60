package channel

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// webhook posts quantities, signed as the Standard Webhooks specification says.
type webhook struct {
	*client
	signer *standardwebhooks.Webhook
}

func newWebhook(h *client, c Config) (Channel, error) {
	name := cmp.Or(c.SecretEnv, "WEBHOOK_SECRET")
	signer, err := standardwebhooks.NewWebhook(h.secrets.Get(name))
	if err != nil {
		return nil, fmt.Errorf(`%s must be "whsec_" and a key in base64; make one with: echo whsec_$(openssl rand -base64 32)`, name)
	}
	return webhook{h, signer}, nil
}

func (webhook) MaxBatch() int { return 1000 }

func (w webhook) Push(ctx context.Context, items []Item) ([]Outcome, error) {
	body, err := json.Marshal(struct {
		Type  string `json:"type"`
		Items []Item `json:"items"`
	}{"stock.updated", items})
	if err != nil {
		return nil, err
	}
	id, now := "msg_"+batchKey(body), time.Now()
	signature, err := w.signer.Sign(id, now, body)
	if err != nil {
		return nil, err
	}
	header := http.Header{"webhook-id": {id}, "webhook-timestamp": {strconv.FormatInt(now.Unix(), 10)}, "webhook-signature": {signature}}
	if _, err := w.do(ctx, request{w.base, header, body, true}); err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(items))
	for i, item := range items {
		outcomes[i].SKU = item.SKU
	}
	return outcomes, nil
}
