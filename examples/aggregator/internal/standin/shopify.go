package standin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Shopify follows the Admin GraphQL API's documented rules for setting inventory.
// Lock it to read or change its fields while it is being served.
type Shopify struct {
	sync.Mutex
	ClientSecret string
	Token        string // that it last gave out
	Items        []ShopifyItem
	// Bucket and RestoreRate are the rate limit, in points and points a second.
	Bucket, RestoreRate float64
	// Fault is a code with which the next request fails.
	Fault string
	// VagueErrors leaves the field out of user errors.
	VagueErrors bool
	// Throttled and Writes count requests.
	Throttled, Writes int

	used    float64
	usedAt  time.Time
	grants  int
	replies map[string]shopifyReply // by idempotency key
}

// A ShopifyItem is an inventory item. Its id is its index.
type ShopifyItem struct {
	SKU                            string
	Quantity                       int
	Untracked, Continue, Immutable bool
	// NotStocked says that another location has it. A write to this one succeeds all the same.
	NotStocked bool
}

// ShopifyLocation is the stand-in's one location.
const ShopifyLocation = "gid://shopify/Location/2"

type object = map[string]any

type shopifyReply struct {
	input  string
	errors []object
}

func (s *Shopify) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	var body struct {
		Query     string
		Variables struct {
			Search, After, Key string
			In                 json.RawMessage
		}
	}
	reply := object{}
	switch {
	case r.URL.Path == "/admin/oauth/access_token" && r.FormValue("client_secret") == s.ClientSecret && r.FormValue("grant_type") == "client_credentials":
		s.grants++
		s.Token = fmt.Sprint("shpat_", s.grants)
		reply = object{"access_token": s.Token, "expires_in": 86399}
	case s.Token == "" || r.Header.Get("X-Shopify-Access-Token") != s.Token:
		http.Error(w, `{"errors":"Invalid API key or access token"}`, http.StatusUnauthorized)
		return
	case !strings.HasSuffix(r.URL.Path, "/graphql.json") || json.NewDecoder(r.Body).Decode(&body) != nil:
		http.Error(w, "bad request", http.StatusBadRequest)
		return
	case !s.pay(reply, body.Query):
	case strings.HasPrefix(body.Query, "query"):
		reply["data"] = object{"inventoryItems": s.search(body.Variables.Search, body.Variables.After)}
	case !strings.Contains(body.Query, "@idempotent(key: $key)") || body.Variables.Key == "":
		reply["errors"] = []object{{"message": "the @idempotent directive is required"}}
	default:
		s.mutate(reply, body.Variables.Key, body.Variables.In)
	}
	_ = json.NewEncoder(w).Encode(reply)
}

func (s *Shopify) pay(reply object, query string) bool {
	cost := 10.0
	if strings.HasPrefix(query, "query") {
		cost = 200
	}
	s.used, s.usedAt = max(s.used-time.Since(s.usedAt).Seconds()*s.RestoreRate, 0), time.Now()
	code := s.Fault
	if s.Fault = ""; s.used+cost > s.Bucket {
		code, s.Throttled = "THROTTLED", s.Throttled+1
	} else {
		s.used += cost
	}
	reply["extensions"] = object{"cost": object{"requestedQueryCost": cost, "throttleStatus": object{
		"maximumAvailable": s.Bucket, "currentlyAvailable": s.Bucket - s.used, "restoreRate": s.RestoreRate,
	}}}
	if code != "" {
		reply["errors"] = []object{{"message": "failed", "extensions": object{"code": code}}}
	}
	return code == ""
}

var skuTerm = regexp.MustCompile(`sku:("(?:[^"\\]|\\.)*")`)

// search is loose, as a search may be: it finds SKUs that start with a term, in any case.
func (s *Shopify) search(query, after string) object {
	var terms []string
	for _, m := range skuTerm.FindAllStringSubmatch(query, -1) {
		term, _ := strconv.Unquote(m[1])
		terms = append(terms, strings.ToLower(term))
	}
	nodes := []object{}
	i, _ := strconv.Atoi(after)
	for ; i < len(s.Items) && len(nodes) < 50; i++ {
		if item := s.Items[i]; slices.ContainsFunc(terms, func(term string) bool { return strings.HasPrefix(strings.ToLower(item.SKU), term) }) {
			policy := map[bool]string{true: "CONTINUE", false: "DENY"}[item.Continue]
			nodes = append(nodes, object{
				"id": fmt.Sprint("gid://shopify/InventoryItem/", i), "sku": item.SKU, "tracked": !item.Untracked,
				"variants":       object{"nodes": []object{{"inventoryPolicy": policy}}},
				"inventoryLevel": map[bool]object{false: {"id": "gid://shopify/InventoryLevel/1"}}[item.NotStocked], "locationsCount": object{"count": 1},
			})
		}
	}
	return object{"nodes": nodes, "pageInfo": object{"hasNextPage": i < len(s.Items), "endCursor": strconv.Itoa(i)}}
}

func (s *Shopify) mutate(reply object, key string, input json.RawMessage) {
	var in struct {
		Name, Reason string
		Quantities   []struct {
			InventoryItemID, LocationID string
			Quantity                    int
			ChangeFromQuantity          json.RawMessage
		}
	}
	if json.Unmarshal(input, &in) != nil || len(in.Quantities) > 250 || in.Name != "available" || in.Reason != "correction" {
		reply["errors"] = []object{{"message": "invalid input, or an array of over 250"}}
		return
	}
	faults, changes := []object{}, map[int]int{}
	fail := func(code string, at int) {
		if faults = append(faults, object{"code": code, "message": "refused"}); !s.VagueErrors {
			faults[len(faults)-1]["field"] = []string{"input", "quantities", strconv.Itoa(at), "locationId"}
		}
	}
	for i, q := range in.Quantities {
		id, err := strconv.Atoi(strings.TrimPrefix(q.InventoryItemID, "gid://shopify/InventoryItem/"))
		_, repeated := changes[id]
		switch changes[id] = q.Quantity; {
		case q.ChangeFromQuantity == nil:
			reply["errors"] = []object{{"message": "changeFromQuantity must be given"}}
			return
		case q.LocationID != ShopifyLocation:
			fail("INVALID_LOCATION", i)
		case err != nil || id >= len(s.Items):
			fail("INVALID_INVENTORY_ITEM", i)
		case repeated:
			fail("NO_DUPLICATE_INVENTORY_ITEM_ID_GROUP_ID_PAIR", i)
		case s.Items[id].Immutable:
			fail("NON_MUTABLE_INVENTORY_ITEM", i)
		}
	}
	switch earlier, seen := s.replies[key]; {
	case seen && earlier.input != string(input):
		faults = []object{{"code": "IDEMPOTENCY_KEY_PARAMETER_MISMATCH", "message": "refused"}}
	case seen:
		faults = earlier.errors
	case len(faults) == 0: // one bad entry undoes the batch
		s.Writes++
		for id, quantity := range changes {
			s.Items[id].Quantity = quantity
		}
	}
	if s.replies == nil {
		s.replies = map[string]shopifyReply{}
	}
	s.replies[key] = shopifyReply{string(input), faults}
	reply["data"] = object{"inventorySetQuantities": object{"userErrors": faults}}
}
