package starlark

import (
	"cmp"
	"strconv"
	"strings"
)

// printer builds a string within the budget. After an error it writes nothing more.
type printer struct {
	*machine
	out strings.Builder
	err error
}

func (p *printer) write(text string) {
	if p.err == nil {
		p.err = p.spendBytes(len(text))
	}
	if p.err == nil {
		p.out.WriteString(text)
	}
}

// value writes a plain value, as repr does if quoted and else as str does.
func (p *printer) value(v Value, quoted bool) {
	switch v := v.(type) {
	case String:
		p.text(string(v), quoted)
	case Int:
		p.write(strconv.Itoa(int(v)))
	case None:
		p.write("None")
	case Bool:
		if v {
			p.write("True")
		} else {
			p.write("False")
		}
	case *List:
		p.list(v.Items)
	default:
		p.err = cmp.Or(p.err, unsupported())
	}
}

func (p *printer) text(text string, quoted bool) {
	if !quoted {
		p.write(text)
		return
	}
	// Codex and Go escape printable ASCII alike, and little else.
	if p.err == nil && strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		p.err = cmp.Or(p.spendBytes(len(text)), unsupported())
	}
	if p.err == nil {
		p.write(strconv.Quote(text))
	}
}

func (p *printer) list(items []Value) {
	if p.err == nil {
		p.err = p.enter()
	}
	if p.err != nil {
		return
	}
	defer p.leave()
	p.write("[")
	for i := 0; i < len(items) && p.err == nil; i++ {
		if i > 0 {
			p.write(", ")
		}
		p.value(items[i], true)
	}
	p.write("]")
}

func (p *printer) result() (Value, error) { return String(p.out.String()), p.err }

// piece is the start of a template: fixed text, and perhaps one {field} after it.
type piece struct {
	text, field     string
	isField, quoted bool
	length          int
}

func nextPiece(template string) (piece, error) {
	at := strings.IndexAny(template, "{}")
	if at < 0 {
		return piece{text: template, length: len(template)}, nil
	}
	rest := template[at+1:]
	if strings.HasPrefix(rest, template[at:at+1]) {
		return piece{text: template[:at+1], length: at + len("{{")}, nil
	}
	field, _, closed := strings.Cut(rest, "}")
	if template[at] == '}' || !closed || strings.Contains(field, "{") {
		return piece{}, Unresolved("a format string that the scan does not know")
	}
	p := piece{text: template[:at], isField: true, length: at + len(field) + len("{}")}
	if p.field, p.quoted = strings.CutSuffix(field, "!r"); !p.quoted {
		p.field = strings.TrimSuffix(field, "!s")
	}
	return p, nil
}

// format is the string method of that name.
func (c *Call) format(template string) (Value, error) {
	out, next := printer{machine: c.machine}, 0
	for template != "" && out.err == nil {
		piece, err := nextPiece(template)
		if err != nil {
			return nil, err
		}
		template = template[piece.length:]
		out.write(piece.text)
		if !piece.isField {
			continue
		}
		value := c.named.values[String(piece.field)]
		i, err := strconv.Atoi(piece.field)
		if piece.field == "" {
			i, err, next = next, nil, next+1
		}
		if err == nil && i >= 0 && i < len(c.positional) {
			value = c.positional[i]
		}
		out.value(value, piece.quoted)
	}
	return out.result()
}

// percent is the % operator on a string.
func (m *machine) percent(template string, operand Value) (Value, error) {
	values, ok := operand.(Tuple)
	if !ok {
		values = Tuple{operand}
	}
	out := printer{machine: m}
	for out.err == nil {
		text, rest, found := strings.Cut(template, "%")
		out.write(text)
		switch {
		case !found && len(values) == 0:
			return out.result()
		case strings.HasPrefix(rest, "%"):
			out.write("%")
		case rest == "" || len(values) == 0 || !suitsVerb(rest[0], values[0]):
			return nil, unsupported()
		default:
			out.value(values[0], rest[0] == 'r')
			values = values[1:]
		}
		template = rest[1:]
	}
	return out.result()
}

func suitsVerb(verb byte, v Value) bool {
	_, isInt := v.(Int)
	return verb == 's' || verb == 'r' || verb == 'd' && isInt
}
