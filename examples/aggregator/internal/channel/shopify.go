package channel

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const shopifyMaxEntries = 250

// shopify sets the available quantity at one location.
type shopify struct {
	*graphQL
	location  string
	inventory directory[inventoryItem]
}

type inventoryItem struct {
	ID, SKU  string
	Tracked  bool
	Variants struct {
		Nodes []struct{ InventoryPolicy string }
	}
	InventoryLevel json.RawMessage // null where the location does not stock it
	LocationsCount struct{ Count int }
}

func newShopify(h *client, c Config) (Channel, error) {
	const prefix = "gid://shopify/Location/"
	id := strings.TrimPrefix(c.Location, prefix)
	if _, err := strconv.ParseUint(id, 10, 64); err != nil {
		return nil, fmt.Errorf("the location must be a Shopify location's id, such as %s123", prefix)
	}
	api, err := newGraphQL(h, c)
	return &shopify{api, prefix + id, directory[inventoryItem]{}}, err
}

func (*shopify) MaxBatch() int { return shopifyMaxEntries }

func (s *shopify) lookUp(ctx context.Context, skus []string) (map[string][]inventoryItem, error) {
	const find = `query($search: String!, $after: String, $location: ID!) { inventoryItems(first: 50, query: $search, after: $after) {
		nodes { id sku tracked variants(first: 1) { nodes { inventoryPolicy } } inventoryLevel(locationId: $location) { id } locationsCount { count } }
		pageInfo { hasNextPage endCursor } } }`
	terms := make([]string, len(skus))
	for i, sku := range skus {
		terms[i] = `sku:"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(sku) + `"`
	}
	variables := struct {
		Search   string  `json:"search"`
		After    *string `json:"after"`
		Location string  `json:"location"`
	}{Search: strings.Join(terms, " OR "), Location: s.location}
	found := map[string][]inventoryItem{}
	for {
		data, err := query[struct {
			InventoryItems struct {
				Nodes    []inventoryItem
				PageInfo struct {
					HasNextPage bool
					EndCursor   string
				}
			}
		}](ctx, s.graphQL, find, variables)
		if err != nil {
			return nil, err
		}
		// It is a search, so hits are filed under their own SKU, and near ones go unused.
		for _, item := range data.InventoryItems.Nodes {
			found[item.SKU] = append(found[item.SKU], item)
		}
		if !data.InventoryItems.PageInfo.HasNextPage {
			return found, nil
		}
		variables.After = &data.InventoryItems.PageInfo.EndCursor
	}
}

type shopifyQuantity struct {
	InventoryItemID string `json:"inventoryItemId"`
	LocationID      string `json:"locationId"`
	Quantity        int    `json:"quantity"`
	// ChangeFromQuantity must be there, and null makes the write unconditional.
	ChangeFromQuantity *int `json:"changeFromQuantity"`
}

func (s *shopify) Push(ctx context.Context, items []Item) (outcomes []Outcome, err error) {
	if err := s.inventory.fill(items, 40, func(skus []string) (map[string][]inventoryItem, error) { return s.lookUp(ctx, skus) }); err != nil {
		return nil, err
	}
	var entries []shopifyQuantity
	var itemOf []Item // by entry
	for _, item := range items {
		found := s.inventory[item.SKU].found
		switch {
		case len(found) == 0:
			outcomes = append(outcomes, s.inventory.refuse(item.SKU, noSuchSKU))
		case len(found) > shopifyMaxEntries:
			outcomes = append(outcomes, s.inventory.refuse(item.SKU, fmt.Sprintf("%d of the shop's items have this SKU", len(found))))
		case len(entries)+len(found) <= shopifyMaxEntries:
			for _, each := range found {
				entries, itemOf = append(entries, shopifyQuantity{each.ID, s.location, item.Quantity, nil}), append(itemOf, item)
			}
		}
	}
	if len(entries) == 0 {
		return outcomes, nil
	}
	faults, err := s.set(ctx, entries, itemOf)
	for i, item := range itemOf {
		switch {
		case err != nil || i > 0 && itemOf[i-1] == item:
		case faults[item.SKU] != "":
			warning := s.warning(item.SKU)
			outcomes = append(outcomes, s.inventory.refuse(item.SKU, faults[item.SKU]))
			outcomes[len(outcomes)-1].Warning = warning
		case len(faults) == 0: // one bad entry may have undone the others, so they go again
			outcomes = append(outcomes, Outcome{SKU: item.SKU, Warning: s.warning(item.SKU)})
		}
	}
	return outcomes, err
}

// set returns what is wrong with each SKU that the shop objects to.
func (s *shopify) set(ctx context.Context, entries []shopifyQuantity, itemOf []Item) (map[string]string, error) {
	const mutation = `mutation($in: InventorySetQuantitiesInput!, $key: String!) {
		inventorySetQuantities(input: $in) @idempotent(key: $key) { userErrors { code field message } } }`
	type input struct {
		Name       string            `json:"name"`
		Reason     string            `json:"reason"`
		Quantities []shopifyQuantity `json:"quantities"`
	}
	content, err := json.Marshal(struct {
		Entries []shopifyQuantity
		Items   []Item
	}{entries, itemOf})
	if err != nil {
		return nil, err
	}
	data, err := query[struct {
		InventorySetQuantities *struct {
			UserErrors []struct {
				Code, Message string
				Field         []string
			}
		}
	}](ctx, s.graphQL, mutation, struct {
		In  input  `json:"in"`
		Key string `json:"key"`
	}{input{"available", "correction", entries}, batchKey(content)})
	if err != nil {
		return nil, err
	} else if data.InventorySetQuantities == nil {
		return nil, failure(Unavailable, "the reply has no result")
	}
	faults := map[string]string{}
	for _, e := range data.InventorySetQuantities.UserErrors {
		text, at := e.Code+": "+e.Message, -1
		if i := slices.Index(e.Field, "quantities") + 1; i > 0 && i < len(e.Field) {
			if n, err := strconv.Atoi(e.Field[i]); err == nil && n < len(itemOf) {
				at = n
			}
		}
		switch {
		case e.Code == "IDEMPOTENCY_CONCURRENT_REQUEST" || e.Code == "INVALID_LOCATION":
			return nil, failure(Unavailable, "%s", text)
		case at >= 0:
			faults[itemOf[at].SKU] = text
		case itemOf[0] == itemOf[len(itemOf)-1]:
			faults[itemOf[0].SKU] = text
		default:
			return nil, failure(Rejected, "%s", text)
		}
	}
	return faults, nil
}

func (s *shopify) warning(sku string) string {
	found := s.inventory[sku].found
	for _, item := range found {
		if !item.Tracked {
			return `a zero will not stop sales: turn on "Track quantity"`
		}
		if string(item.InventoryLevel) == "null" {
			return "a zero will not stop sales: the configured location does not stock this item, and another sells it"
		}
		if item.LocationsCount.Count > 1 {
			return "a zero will not stop sales: other locations stock this item too"
		}
		for _, variant := range item.Variants.Nodes {
			if variant.InventoryPolicy == "CONTINUE" {
				return `a zero will not stop sales: turn off "Continue selling when out of stock"`
			}
		}
	}
	if len(found) > 1 {
		return fmt.Sprintf("%d of the shop's items have this SKU, and each offers the whole quantity", len(found))
	}
	return ""
}
