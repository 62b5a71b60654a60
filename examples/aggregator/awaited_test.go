package main

import (
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/standin"
)

// These tests mostly wait. Files are taken by name, so they start first, and no one waits for them at the end.

func TestARequestOrACrashDuringADownload(t *testing.T) {
	t.Parallel()
	s := newShop(t).withRealServers()
	server := s.gate(header + parts(1, 3, "10", 5))
	s.configure("[suppliers.a]\nurl = '%s'\n", server.url)
	p := s.serve()
	post(t, p.address+"/api/loads", `{"supplier": "a", "kind": "full"}`, http.StatusAccepted)
	s.eventually("it downloads", func() bool { return server.waiting.Load() == 1 })
	p.kill()
	left, err := filepath.Glob(s.path("aggregator-*"))
	require.NoError(t, err)
	require.Empty(t, left)

	p = s.serve()
	s.eventually("it is tried again", func() bool { return server.waiting.Load() == 2 })
	post(t, p.address+"/api/loads", `{"supplier": "a", "kind": "full"}`, http.StatusAccepted)
	server.open()
	s.eventually("the request runs after it", func() bool { return value[int](s, `SELECT count(*) FROM runs WHERE status = 'applied'`) == 2 })
}

func TestASlowWooCommerceWithAByteOrderMark(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	shop := &standin.WooCommerce{Key: "the-key", Secret: hush, Lead: "\ufeff", BatchTime: 20 * time.Second, Products: []standin.WooProduct{{SKU: "pads"}}}
	s.sellOn(shop, "type = 'woocommerce'", []string{"pads"})
	s.awaitAcknowledged(1)
	require.Zero(t, value[int](s, `SELECT failures FROM channels`))
}
