package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

// sampleRules are what "partmatch learn" might find in the sample sources' price lists.
var sampleRules = []normalize.Rule{
	{Kind: normalize.Prefix, Text: "A7X", Brand: "Acme", Supplier: "depot"},
	{Kind: "spelling", Text: "{CODE}{PLAIN}", Supplier: "depot"},
	{Kind: "spelling", Text: "WK{PLAIN}", Supplier: "south"},
}

// Most sample sources find only their own spelling. The one named bazaar answers with all that it has.
var sampleOffers = []result{
	{"north", "N-1", "Acme", "18-B5032", "Brake caliper, front left", "43.90 USD", "6", "tomorrow"},
	{"south", "77", "ACME Inc", "WK18B5032", "", "41.20 USD", "yes", "in 3 days"},
	{"depot", "", "", "A7X18B5032", "", "39.99 USD", "2", "in 5 days"},
	{"bazaar", "B-1", "", "018-B5032", "Caliper", "47.00 USD", "10+", "today"},
	{"bazaar", "B-2", "Acme", "18B5032X", "Caliper", "29.50 USD", "1", "today"},
	{"bazaar", "B-3", "Acme", "18B5033", "Brake caliper, front right", "47.00 USD", "4", "today"},
	{"bazaar", "B-4", "Nordvik", "GR-400", "Caliper grease", "6.10 USD", "30", "today"},
}

// startSamples serves them on loopback.
func startSamples() (sources []source, stop func()) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch name := r.URL.Path[1:]; name {
		case "snail":
			<-r.Context().Done()
		case "wreck":
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			isLeftOut := func(o result) bool { return o.Source != name || name != "bazaar" && o.Number != r.FormValue("q") }
			_ = json.NewEncoder(w).Encode(slices.DeleteFunc(slices.Clone(sampleOffers), isLeftOut)) // the client will notice
		}
	}))
	for _, name := range []string{"north", "south", "depot", "bazaar", "snail", "wreck"} {
		sources = append(sources, source{name, url.URL{Scheme: "http", Host: server.Listener.Addr().String(), Path: "/" + name}})
	}
	return sources, server.Close
}
