package script

import (
	"github.com/ontrust/ontrust/internal/follow/partial"
)

// digest sums up values and everything inside them. A class or module does not carry its members.
type digest struct {
	carried partial.Marks
	// exact tells values apart by all that is known of them, and notable only by what could be part of an attack. That is 0 for most.
	exact, notable              uint64
	hasCallable, hasNotableText bool
}

type datedDigest struct {
	digest
	// at is the count of changes when it was made.
	at int
}

// telling are the origins that can make a finding.
const telling = partial.Secret | partial.Foreign | partial.UnlistedFile | partial.VariableNames

// mix is a step of the FNV hash, on a whole word.
func mix(sum, next uint64) uint64 {
	const prime = 1099511628211
	return (sum<<7 ^ sum>>57 ^ next) * prime
}

func hashOf(text string) uint64 {
	sum := uint64(len(text))
	for at := range len(text) {
		sum = mix(sum, uint64(text[at]))
	}
	return sum
}

func (d *digest) add(other digest) {
	d.carried, d.hasCallable = d.carried.Union(other.carried), d.hasCallable || other.hasCallable
	d.hasNotableText = d.hasNotableText || other.hasNotableText
	d.exact = mix(d.exact, other.exact+1)
	if other.notable != 0 {
		d.notable = mix(d.notable, other.notable)
	}
}

func (m *maker) digestOf(values ...*value) digest {
	var sum digest
	for _, v := range values {
		if v != nil {
			sum.add(m.digest(v))
		}
	}
	return sum
}

func (m *maker) digest(v *value) digest {
	m.meter.total++
	if v.also != nil {
		// In a large program, only a change that could be part of an attack is worth summing up again.
		if v.sum == nil || v.sum.at != m.changes || !m.isLarge() {
			v.sum = &datedDigest{m.digestOf(v.also...), m.changes}
			v.sum.carried = v.origins.Union(chosen(v.sum.carried))
		}
		return v.sum.digest
	}
	d := digest{carried: v.origins, exact: uint64(v.role), hasCallable: v.fn != nil || v.api != ""}
	for i := range v.origins {
		if mark := &v.origins[i]; mark.Origin&telling != 0 {
			// Every address would make a call differ.
			d.notable |= uint64(mark.Origin)
			if mark.Origin&partial.Secret != 0 {
				d.notable += hashOf(mark.Name) << 32
			}
		}
	}
	switch d.exact = mix(d.exact, d.notable); {
	case v.isText:
		if v.hash == 0 {
			m.meter.tickOn(v.text)
			v.hash, v.isNotable = hashOf(m.holes.Outline(v.text))|1, m.holes.IsNotable(v.text)
		}
		if d.exact = mix(d.exact, v.hash); v.isNotable {
			d.notable, d.hasNotableText = mix(d.notable, v.hash), true
		}
	case v.fn != nil:
		d.exact = mix(hashOf(v.fn.unit.path), uint64(v.fn.node.Start))
	case v.parts != nil && (v.parts.isClass || v.parts.isModule):
		d.exact = uint64(v.parts.born)
	case v.parts != nil:
		d.add(m.inside(v.parts))
	case v.target != nil && v.target.isText:
		d.exact = mix(d.exact, hashOf(v.target.text))
	default:
		d.exact = mix(d.exact, hashOf(v.api))
	}
	return d
}

// maxFreshDepth is how far inside a value a later change to what it holds is seen.
const maxFreshDepth = 4

func (m *maker) inside(p *parts) digest {
	if (!p.isSummed || p.summedAt != m.changes && m.depth < maxFreshDepth) && !m.meter.exhausted {
		// A cycle sees what has been found so far.
		p.isSummed, p.summedAt = true, m.changes
		m.depth++
		defer func() { m.depth-- }()
		sum := m.digestOf(p.rest)
		for _, slot := range p.items {
			if slot.value != nil {
				sum.add(m.digest(slot.value))
			}
		}
		p.sum = sum
	}
	return p.sum
}

// carried gives the origins of values and of everything inside them.
func (m *maker) carried(values ...*value) partial.Marks {
	var origins partial.Marks
	for _, v := range values {
		if v.parts == nil && v.also == nil {
			origins = origins.Union(v.origins)
		} else {
			origins = origins.Union(m.digest(v).carried)
		}
	}
	return origins
}

// noteChange is told of each value that is stored in a list or object. What could be part of an attack also changes those that hold that one.
func (m *maker) noteChange(p *parts, stored *value) {
	var had partial.Marks
	if p != nil {
		had, p.isSummed, p.anyItem = p.sum.carried, false, nil
		if p.readers != nil && stored != nil {
			m.late.noteChange(thingRead{&p.readers, p.born, false}, stored)
		}
	}
	if stored == nil || stored.parts == nil && !stored.origins.Has(telling) {
		return
	}
	if brings := m.carried(stored).Only(telling); len(had.Union(brings)) > len(had) {
		if m.changes++; p != nil {
			p.sum.carried = had.Union(brings)
		}
	}
}

func chosen(origins partial.Marks) partial.Marks {
	return origins.Changed(partial.Credential, func(mark *partial.Mark) { mark.Chosen = true })
}
