//! Work that is in `localStorage` on its way to IndexedDB.
//!
//! A browser may drop an IndexedDB write that is under way when the page closes, and a write to `localStorage` is done
//! when it returns. So a closing page leaves there, in a journal, the parts that storage has not confirmed. The next
//! page to open takes them in, as it does the drafts and progress of format 1, and clears each once it is stored.

use serde::{Deserialize, Serialize};

use super::{Item, Library, Slot};
use crate::features::projects::stored::json;

const JOURNAL_PREFIX: &str = "journal:";
/// Browsers give a site about five million characters of `localStorage`, so a longer journal is not even tried.
const MOST_JOURNAL_BYTES: usize = 5_000_000;

#[derive(Serialize, Deserialize)]
struct Journal {
    key: String,
    /// The revisions that `parts` can be laid over: the confirmed one, and that of a write that may yet land.
    bases: Vec<String>,
    /// As in a `Write`.
    parts: Option<Vec<(String, Option<String>)>>,
}

impl Library {
    /// For a page that may be about to close. `store` puts a text in `localStorage`, and says whether it could.
    /// False if the person should be asked before it closes.
    pub fn write_journals(&self, mut store: impl FnMut(&str, &str) -> bool) -> bool {
        let mut is_safe = self.unsaved().next().is_none();
        for (index, slot) in self.slots.iter().enumerate().filter(|(_, slot)| !slot.is_saved()) {
            let mut bases = vec![slot.stored_item()];
            bases.extend(slot.writing.as_ref().map(|(_, item)| item.as_ref()));
            let parts = slot.item.as_ref().map(|item| item.changes_from(&bases));
            let bytes: usize = parts.iter().flatten().flat_map(|(_, text)| text).map(String::len).sum();
            let revisions = slot.stored.iter().map(|(it, _)| it).chain(slot.writing.iter().map(|(it, _)| it));
            let journal = Journal { key: slot.key.clone(), bases: revisions.cloned().collect(), parts };
            let key = slot.journal_key.clone().unwrap_or_else(|| own_journal_key(&self.page, index));
            let is_written = bytes <= MOST_JOURNAL_BYTES && store(&key, &json(&journal));
            slot.has_own_journal.set(slot.has_own_journal.get() || is_written);
            is_safe &= is_written || slot.item.as_ref().is_none_or(|item| item.as_unsaved(&slot.key).is_none());
        }
        is_safe
    }

    /// The keys in `localStorage` whose work is now in IndexedDB, or has been deleted.
    pub fn take_spent_keys(&mut self) -> Vec<String> {
        let mut keys = Vec::new();
        for (index, slot) in self.slots.iter_mut().enumerate().filter(|(_, slot)| slot.is_saved()) {
            keys.extend(slot.has_own_journal.take().then(|| own_journal_key(&self.page, index)));
            keys.extend([slot.journal_key.take(), slot.old_key.take()].into_iter().flatten());
        }
        keys
    }

    /// What cannot be read is left where it is.
    pub(super) fn take_leftovers(&mut self, leftovers: Vec<(String, String)>) {
        let (journals, old): (Vec<_>, Vec<_>) = leftovers.into_iter().partition(|it| it.0.starts_with(JOURNAL_PREFIX));
        for (key, text) in old {
            if let Some(item) = Item::from_version_1(&key, &text) {
                let is_next = self.find(&key).is_none_or(|id| self.slots[id.0].item.is_none());
                self.take_in(&key, Some(item), is_next).old_key = Some(key.clone());
            }
        }
        for (journal_key, text) in journals {
            let Ok(Journal { key, bases, parts }) = serde_json::from_str(&text) else { continue };
            let id = self.find_or_add(&key);
            let slot = &self.slots[id.0];
            let is_next = slot.journal_key.is_none() && slot.stored.as_ref().is_none_or(|it| bases.contains(&it.0));
            let item = match parts {
                None => None,
                Some(changes) => {
                    // With no base, the journal holds every part.
                    let base = slot.item.as_ref().filter(|_| !bases.is_empty());
                    let mut parts = base.map(Item::parts).unwrap_or_default();
                    for (name, text) in changes {
                        drop(match text {
                            Some(text) => parts.insert(name, text.into()),
                            None => parts.swap_remove(&name),
                        });
                    }
                    let Some(item) = Item::from_parts(&key, parts) else { continue };
                    Some(item)
                }
            };
            self.take_in(&key, item, is_next).journal_key = Some(journal_key);
        }
    }

    /// `is_next` says that `item` was made from what the library has under this key. If not, both are kept.
    fn take_in(&mut self, key: &str, item: Option<Item>, is_next: bool) -> &mut Slot {
        let mut id = self.find_or_add(key);
        let slot = &mut self.slots[id.0];
        match (item, &mut slot.item) {
            (Some(item), Some(known)) if !is_next => {
                slot.is_due = true;
                if !known.merge(None, &item) {
                    let new_key = Item::draft_key(&self.new_name());
                    id = self.find_or_add(&new_key);
                    self.slots[id.0].forked_from = Some(key.into());
                    self.slots[id.0].set(Some(item));
                }
            }
            (None, _) if !is_next => {}
            (item, _) => slot.set(item),
        }
        &mut self.slots[id.0]
    }
}

fn own_journal_key(page: &str, index: usize) -> String {
    format!("{JOURNAL_PREFIX}{page}-{index}")
}
