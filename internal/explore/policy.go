package explore

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
)

// Policy says what exploring may do.
type Policy struct {
	// URL is where it begins. It stays on that origin.
	URL string
	// Write lets requests through that may change data.
	Write bool
	// Allow and Deny match a control's caption or address, or a request's address. Deny wins.
	Allow, Deny []*regexp.Regexp
}

func matchesAny(patterns []*regexp.Regexp, texts ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return text != "" && pattern.MatchString(text) })
	})
}

func (p Policy) isOwn(address string) bool {
	return flow.BaseURL(p.URL).HasSameOrigin(flow.BaseURL(address))
}

// Guard is what the browser enforces, whatever a control has looked like.
func (p Policy) Guard() *driver.Guard {
	return &driver.Guard{HoldsSockets: !p.Write, Lets: func(request driver.Request, isDocument bool) bool {
		switch {
		case matchesAny(p.Deny, request.URL, relative(request.URL)), isDocument && strings.HasPrefix(request.URL, "http") && !p.isOwn(request.URL):
			return false
		case p.destroys(request):
			return false
		case request.Method == http.MethodGet || request.Method == http.MethodHead || request.Method == http.MethodOptions:
			return !isMutation(request.URL) || p.Write
		default:
			return p.Write || matchesAny(p.Allow, request.URL, relative(request.URL)) || request.Method == http.MethodPost && onlyQueries(request.Body)
		}
	}}
}

var (
	destroysBySegment = regexp.MustCompile(`(?i)(/|[?&](action|op|do|cmd)=)(delete|destroy|purge|remove|(log|sign)[_-]?out)(\.\w+)?($|[/?&])`)
	isAsset           = regexp.MustCompile(`(?i)\.(svg|png|gif|webp|css|m?jsx?|tsx?|vue|svelte|map)$`)
)

// destroys is for what a harmless caption asks for, by any method. With --allow, the captions alone decide.
func (p Policy) destroys(request driver.Request) bool {
	path, _, _ := strings.Cut(request.URL, "?")
	return len(p.Allow) == 0 && (request.Method == http.MethodDelete || !isAsset.MatchString(path) && p.isOwn(request.URL) && destroysBySegment.MatchString(relative(request.URL)))
}

// String differs between two policies if what they may try does.
func (p Policy) String() string { return fmt.Sprint(p.URL, p.Write, p.Allow, p.Deny) }

var (
	graphQLText  = regexp.MustCompile(`(?s)""".*?"""|"(?:\\.|[^"\\])*"|#[^\n]*`)
	startsQuery  = regexp.MustCompile(`^\s*(\{|query\b|fragment\b)`)
	changesState = regexp.MustCompile(`(^|[\s,}])(mutation|subscription)\b`)
)

// onlyQueries is true for a GraphQL body, or a batch of them, that spells out a query and no mutation.
func onlyQueries(body string) bool {
	var batch []struct{ Query string }
	if !strings.HasPrefix(strings.TrimSpace(body), "[") {
		body = "[" + body + "]"
	}
	return json.Unmarshal([]byte(body), &batch) == nil && len(batch) > 0 && !slices.ContainsFunc(batch, func(each struct{ Query string }) bool {
		text := graphQLText.ReplaceAllString(each.Query, "")
		return !startsQuery.MatchString(text) || !strings.Contains(text, "{") || changesState.MatchString(text)
	})
}

// isMutation is for a server that takes one by GET.
func isMutation(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && strings.HasPrefix(strings.TrimSpace(parsed.Query().Get("query")), "mutation") && strings.Contains(parsed.Query().Get("query"), "{")
}

var (
	signsOut = regexp.MustCompile(`(?i)\b(sign|log)[ _-]?(out|off)\b|退出|注销|登出|註銷|ログアウト|\b(abmelden|se déconnecter|déconnexion|cerrar sesión)`)
	destroys = regexp.MustCompile(`(?i)\b(delete|remove|trash|destroy|erase|purge|wipe|discard|revoke|deactivate|disable|suspend|ban|unsubscribe|terminate|uninstall|` +
		`pay|purchase|buy|donate|refund|transfer|withdraw|send|publish|deploy|approve|reject|merge|reset|restart|shut ?down|leave|` +
		`place (an |the |your )?order|cancel (\w+ )?(order|subscription|account|plan|booking)|close (\w+ )?account|clear all|empty (the )?(trash|bin|cart)|mark all)\b|` +
		`删除|刪除|移除|清空|清除|销毁|注销|停用|禁用|支付|付款|购买|購買|下单|提交订单|转账|退款|发送|發送|发布|發佈|重置|撤销|取消订单|` +
		`削除|支払|購入|送信|\b(löschen|entfernen|bezahlen|kaufen|senden|supprimer|payer|envoyer|eliminar|borrar|pagar|enviar)\b`)
	destroysByAddress = regexp.MustCompile(`(?i)[/?&=_-](delete|del|remove|destroy|purge|revoke|deactivate|unsubscribe|cancel|pay|approve|reject|toggle)($|[/?&=_.-])`)
	isFile            = regexp.MustCompile(`(?i)\.(zip|gz|tgz|tar|bundle|pdf|csv|xlsx?|docx?|png|jpe?g|gif|svg|mp[34]|exe|dmg|rss|atom|xml|json|txt|patch|diff)$`)
)

// refusal is why a control is not to be tried, or "". href may be "".
func (p Policy) refusal(caption, href string) string {
	// A sentence is content, as a row that says "Send the invoice to Ada by Friday" is.
	const longestCaption = 5
	path := relative(href)
	switch isCaption := len(strings.Fields(caption)) <= longestCaption || href == ""; {
	case matchesAny(p.Deny, caption, href, path):
		return "it matches --deny"
	case href != "" && !p.isOwn(href):
		return "it leaves the origin"
	case matchesAny(p.Allow, caption, href, path):
		return ""
	case isCaption && signsOut.MatchString(caption) || signsOut.MatchString(path):
		return "it looks as if it signs out"
	case isCaption && destroys.MatchString(caption) || destroysByAddress.MatchString(path):
		return "it looks destructive"
	default:
		return ""
	}
}

// relative is all that follows an address's host.
func relative(address string) string {
	_, rest, found := strings.Cut(address, "://")
	if at := strings.IndexAny(rest, "/?#"); found && at >= 0 {
		return "/" + strings.TrimPrefix(rest[at:], "/")
	} else if found {
		return "/"
	}
	return address
}
