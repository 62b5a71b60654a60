package match

// A ProductWith is a product whose offers carry values of the caller's own type. See [Attach] and [Merge].
type ProductWith[T any] struct {
	Product
	// Offers are those of the Product, in their order, each with its payload.
	Offers []OfferWith[T]
}

// An OfferWith is an offer, with the caller's own value for it.
type OfferWith[T any] struct {
	*Offer
	Payload T
}

// Attach gives each offer of a product its payload, which is the zero T where the map has none.
// A catalog does not hold payloads, so they can be of any type, and can change without a new match.
func Attach[T any](p Product, payloads map[Ref]T) ProductWith[T] {
	with := ProductWith[T]{p, make([]OfferWith[T], len(p.Offers))}
	for i := range p.Offers {
		o := &p.Offers[i]
		with.Offers[i] = OfferWith[T]{o, payloads[RefOf(&o.Row)]}
	}
	return with
}

// Best is [Product.Best], with the offer's payload.
func (p ProductWith[T]) Best(currency string) (OfferWith[T], bool) {
	best := p.best(currency)
	for _, o := range p.Offers {
		if o.Offer == best {
			return o, true
		}
	}
	return OfferWith[T]{Offer: new(Offer)}, false
}
