package locate

import (
	"strings"
	"sync"
)

// Other languages are known only this far: the commonest whole captions, and the words for the gravest deeds.

// glossary has the English for a caption, by its words with a space between them.
var glossary = inverted(", ", map[string]string{
	"first name":  "vorname, prénom, nombre, nome, voornaam, imię, 名, 名字",
	"last name":   "nachname, familienname, nom, nom de famille, apellido, apellidos, cognome, sobrenome, achternaam, nazwisko, фамилия, 姓, 姓氏",
	"username":    "benutzername, nom d'utilisateur, nombre de usuario, nome utente, gebruikersnaam, ユーザー名, 用户名",
	"password":    "passwort, kennwort, mot de passe, contraseña, senha, wachtwoord, hasło, пароль, パスワード, 密码",
	"email":       "e-mail-adresse, adresse e-mail, courriel, correo, correo electrónico, メールアドレス, 邮箱",
	"phone":       "telefon, telefonnummer, téléphone, teléfono, telefono, telefone, telefoon, телефон, 電話番号, 电话",
	"address":     "adresse, dirección, indirizzo, endereço, адрес, 住所, 地址",
	"street":      "straße, rue, calle, rua, straat, ulica",
	"city":        "stadt, ville, ciudad, città, cidade, miasto, город, 市区町村, 城市",
	"zip":         "postleitzahl, plz, code postal, código postal, 郵便番号",
	"company":     "firma, unternehmen, entreprise, société, empresa, azienda, 会社名, 公司",
	"message":     "nachricht, mensaje, messaggio, mensagem, メッセージ",
	"search":      "suchen, suche, rechercher, recherche, buscar, cerca, pesquisar, zoeken, szukaj, поиск, 検索, 搜索",
	"sign in":     "anmelden, einloggen, se connecter, connexion, iniciar sesión, accedi, entrar, inloggen, zaloguj się, войти, ログイン, 登录",
	"sign out":    "abmelden, ausloggen, se déconnecter, déconnexion, cerrar sesión, sair, uitloggen, wyloguj się, выйти, ログアウト",
	"sign up":     "registrieren, konto erstellen, s'inscrire, créer un compte, registrarse, crear cuenta, registrati, 注册",
	"submit":      "senden, absenden, envoyer, enviar, invia, verzenden, wyślij, отправить, 送信, 提交",
	"next":        "weiter, suivant, continuer, siguiente, continuar, avanti, próximo, volgende, dalej, далее, 次へ, 下一步",
	"back":        "zurück, retour, précédent, atrás, volver, anterior, indietro, voltar, terug, wstecz, назад, 戻る, 返回",
	"close":       "schließen, fermer, cerrar, chiudi, fechar, sluiten, zamknij, закрыть, 閉じる, 关闭",
	"add":         "hinzufügen, ajouter, añadir, agregar, aggiungi, adicionar, toevoegen, dodaj, добавить, 追加, 添加",
	"save":        "speichern, enregistrer, guardar, salva, salvar, opslaan, zapisz, сохранить, 保存",
	"delete":      "löschen, supprimer, eliminar, elimina, excluir, verwijderen, usuń, удалить, 削除, 删除",
	"edit":        "bearbeiten, editar, modifica, bewerken, edytuj, 編集, 编辑",
	"cancel":      "abbrechen, annuler, cancelar, annulla, annuleren, anuluj, отмена, キャンセル, 取消",
	"add to cart": "in den warenkorb, ajouter au panier, añadir al carrito, aggiungi al carrello, adicionar ao carrinho, カートに追加, 加入购物车",
})

// foreignDeeds keep a translation from hiding that another deed has taken one's place.
var foreignDeeds = inverted(" ", map[string]string{
	"delete": "löschen entfernen supprimer eliminar excluir remover rimuovi verwijderen usuń radera удалить 删 刪 削",
	"cancel": "abbrechen cancelar annuleren anuluj avbryt отмена отменить",
	"edit":   "bearbeiten modifier editar modifica bewerken edytuj redigera редактировать",
	"save":   "speichern enregistrer guardar salvar salva opslaan zapisz spara сохранить",
	"accept": "genehmigen akzeptieren annehmen approuver accepter aprobar aceptar approva accetta",
	"reject": "ablehnen rejeter refuser rechazar rifiuta rejeitar weigeren",
	"reset":  "leeren zurücksetzen vider réinitialiser vaciar restablecer",
})

func inverted(separator string, translations map[string]string) map[string]string {
	english := map[string]string{}
	for meaning, list := range translations {
		for each := range strings.SplitSeq(list, separator) {
			english[strings.Join(split(each), " ")] = meaning
		}
	}
	return english
}

// inEnglish is "" for words that the glossary lacks.
func inEnglish(words []string) string {
	const longest = 8
	if len(words) > longest {
		return ""
	}
	return glossary[strings.Join(words, " ")]
}

// isGlossedOtherwise is true for a translation of something that the element did not say.
func (t *trial) isGlossedOtherwise(each *candidate) bool {
	said := t.known.says()
	return each.looks.Kind.isInput() && inEnglish(split(each.looks.words())) != "" && len(said.common(each.traits.says())) == 0 && len(said.common(glossed())) > 0
}

var glossed = sync.OnceValue(func() (all tokens) {
	for _, english := range glossary {
		all = append(all, tokensOf(canonical(split(english)))...)
	}
	return all.tidied()
})
