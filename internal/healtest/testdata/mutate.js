// Redesigns the page, the same way for the same seed. Nodes are moved and never copied, so they keep their truth.

// Each text of the pages, with another wording and its German. Names of people and products are data, and stay.
const words = {
  "Sign in": ["Log in", "Anmelden"],
  "Email": ["Email address", "E-Mail-Adresse"],
  "Password": ["Your password", "Passwort"],
  "Remember me": ["Keep me signed in", "Angemeldet bleiben"],
  "Forgot password?": ["Forgot your password?", "Passwort vergessen?"],
  "Create account": ["Create an account", "Konto erstellen"],
  "Settings": ["Account settings", "Einstellungen"],
  "Display name": ["Public name", "Anzeigename"],
  "Phone": ["Phone number", "Telefon"],
  "Bio": ["About you", "Über mich"],
  "Language": ["Preferred language", "Sprache"],
  "Weekly digest": ["Send me a weekly digest", "Wöchentliche Übersicht"],
  "Product news": ["Product updates", "Produktneuigkeiten"],
  "Save": ["Save changes", "Speichern"],
  "Cancel": [null, "Abbrechen"],
  "Team members": ["Members", "Teammitglieder"],
  "Search members": ["Search by name or email", "Mitglieder suchen"],
  "Invite member": ["Invite people", "Mitglied einladen"],
  "Export CSV": ["Download CSV", "CSV exportieren"],
  "Refresh": ["Reload", "Aktualisieren"],
  "Select": ["Select row", "Auswählen"],
  "Name": ["Full name", "Name"],
  "Role": ["Access", "Rolle"],
  "Actions": [null, "Aktionen"],
  "Edit": ["Edit member", "Bearbeiten"],
  "Delete": ["Remove", "Löschen"],
  "Previous": ["Previous page", "Zurück"],
  "Next": ["Next page", "Weiter"],
  "Home": [null, "Startseite"],
  "Products": ["All products", "Produkte"],
  "Pricing": ["Plans & pricing", "Preise"],
  "Docs": ["Documentation", "Dokumentation"],
  "Contact": ["Contact us", "Kontakt"],
  "Search": ["Search the shop", "Suchen"],
  "Cart": ["Basket", "Warenkorb"],
  "Notifications": ["Alerts", "Benachrichtigungen"],
  "Popular teas": ["Bestsellers", "Beliebte Tees"],
  "Details": ["View details", "Einzelheiten"],
  "Add to cart": ["Add to basket", "In den Warenkorb"],
  "Privacy": ["Privacy policy", "Datenschutz"],
  "Terms": ["Terms of service", "AGB"],
  "Projects": ["Your projects", "Projekte"],
  "New project": ["Create a project", "Neues Projekt"],
  "Close": ["Close dialog", "Schließen"],
  "Project name": ["Name", "Projektname"],
  "Description": ["Description (optional)", "Beschreibung"],
  "Due date": ["Due on", "Fällig am"],
  "Visibility": ["Who can see it", "Sichtbarkeit"],
  "Private": ["Private project", "Privat"],
  "Public": ["Public project", "Öffentlich"],
  "Learn more": ["Read more", "Mehr erfahren"],
  "Create": ["Create project", "Erstellen"],
};

function mutate(kinds, seed) {
  // Mulberry32.
  const random = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  const hash = () => random().toString(36).slice(2, 8);
  const all = (selector) => [...document.body.querySelectorAll(selector)];

  const reword = (column) => {
    const other = (text) => words[text.trim()]?.[column] ?? text;
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = other(texts.currentNode.data);
    for (const name of ["aria-label", "title", "placeholder", "alt"]) {
      for (const element of all(`[${name}]`)) element.setAttribute(name, other(element.getAttribute(name)));
    }
  };

  const mutations = {
    wrap() {
      for (const element of all("main, form, table, nav, section, article, button, input, textarea, a, .field")) {
        if (random() < 0.5) continue;
        const wrapper = document.createElement(element.matches("button, input, a") ? "span" : "div");
        element.replaceWith(wrapper);
        wrapper.append(element);
      }
      for (const button of all("button")) {
        if (random() < 0.5) continue;
        const content = document.createElement("span");
        content.append(...button.childNodes);
        button.append(content);
      }
    },
    reorder() {
      for (const parent of all("tbody, ul, .fields, .actions, .toolbar, .cards, .panels")) {
        const children = [...parent.children];
        while (children.length > 0) parent.append(...children.splice(Math.floor(random() * children.length), 1));
      }
    },
    rename: () => reword(0),
    translate() {
      document.documentElement.lang = "de";
      reword(1);
    },
    // From named classes to hashed ones, with another icon font and another layout.
    restyle() {
      const hashed = {};
      const restyled = (name) => (/^fa(-|$)/.test(name) ? name.replace("fa", "bi") : (hashed[name] ??= `css-${hash()}`));
      for (const element of all("[class]")) element.className = [...element.classList].map(restyled).join(" ");
      const sheet = document.querySelector("style");
      sheet.textContent = `${sheet.textContent.replace(/\.([a-z][\w-]*)/g, (_, name) => `.${restyled(name)}`)}
        body { font: 17px serif; margin-left: ${40 + Math.floor(random() * 160)}px }
        button, input, textarea { padding: ${6 + Math.floor(random() * 8)}px 16px; border-radius: 8px }`;
    },
    ids() {
      for (const element of all("[id]")) {
        const id = `:r${hash()}:`;
        for (const name of ["for", "aria-labelledby"]) {
          for (const user of all(`[${name}="${element.id}"]`)) user.setAttribute(name, id);
        }
        element.id = id;
      }
    },
  };
  for (const kind of kinds) mutations[kind]();
}
