//! Every draft and all lesson progress, and what storage has yet to be told of them.
//!
//! The library holds the work even where storage does not. Storage answers later, may refuse, and is shared with other
//! tabs, so each record there has a revision, and a [`Write`] names the revision that it builds on. If another tab has
//! written in between, storage changes nothing and sends back what it has, and the library keeps both versions.

mod item;
mod journal;

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use self::item::Item;
use super::stored::Draft;
use crate::features::lessons::progress::Progress;

pub use self::item::Unsaved;

/// One draft or one lesson's progress, as storage has it.
#[derive(Clone, Debug, Deserialize)]
pub struct Record {
    pub revision: String,
    /// Texts by name.
    pub parts: Vec<(String, String)>,
}

/// What a page finds when it opens.
#[derive(Debug, Default, Deserialize)]
pub struct Found {
    pub records: Vec<(String, Record)>,
    /// `localStorage`: the journals of pages that closed in mid-write, and work in format 1.
    pub leftovers: Vec<(String, String)>,
}

/// A change to one record, made whole or not at all.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Write {
    pub key: String,
    /// The revision that storage must still have. Absent for a new record.
    pub base: Option<String>,
    pub revision: String,
    /// The parts that differ, with no text for one that goes. Absent if the whole record goes.
    pub parts: Option<Vec<(String, Option<String>)>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Answer {
    Written,
    /// Storage is blocked or full.
    Refused,
    /// Another tab has changed the record to this, or deleted it.
    Conflict {
        theirs: Option<Record>,
    },
}

/// Names a draft or a lesson's progress while the page is open. A draft's key in storage may change, and this does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemId(usize);

pub struct Library {
    /// Unique to this page, so that its keys and revisions are too.
    page: String,
    names_made: u32,
    slots: Vec<Slot>,
}

#[derive(Default)]
struct Slot {
    key: String,
    /// Absent once deleted.
    item: Option<Item>,
    /// The revision that storage is known to have, and what that holds.
    stored: Option<(String, Item)>,
    /// The same, for a write that storage has yet to answer.
    writing: Option<(String, Option<Item>)>,
    /// Whether `item` has changed since the last write began.
    is_due: bool,
    is_refused: bool,
    /// Whether this page has had it open, and so may hold a copy that another tab's must not slip in under.
    is_held: bool,
    /// The keys in `localStorage` of the journal that it was read from, and of its copy in format 1.
    journal_key: Option<String>,
    old_key: Option<String>,
    has_own_journal: Cell<bool>,
    /// The key that its journal named, if another tab had written there first.
    forked_from: Option<String>,
}

impl Slot {
    fn is_saved(&self) -> bool {
        !self.is_due && !self.is_refused && self.writing.is_none()
    }

    fn stored_item(&self) -> Option<&Item> {
        self.stored.as_ref().map(|(_, item)| item)
    }

    fn set(&mut self, item: Option<Item>) {
        (self.item, self.is_due) = (item, true);
    }
}

impl Library {
    /// A record that this version cannot read is left in storage untouched.
    pub fn open(page: String, found: Found) -> Self {
        let mut library = Self { page, names_made: 0, slots: Vec::new() };
        for (key, record) in found.records {
            library.hear(&key, Some(record));
        }
        library.take_leftovers(found.leftovers);
        library
    }

    pub fn draft(&self, id: ItemId) -> Option<&Draft> {
        self.slots[id.0].item.as_ref()?.as_draft()
    }

    /// Newest first.
    pub fn drafts(&self) -> Vec<(ItemId, &Draft)> {
        let mut all: Vec<_> = (0..self.slots.len()).map(ItemId).filter_map(|id| Some((id, self.draft(id)?))).collect();
        all.sort_by(|(_, one), (_, other)| other.saved_at.total_cmp(&one.saved_at));
        all
    }

    pub fn progress(&self, lesson: &str) -> Progress {
        match self.find(&Item::lesson_key(lesson)).and_then(|id| self.slots[id.0].item.as_ref()) {
            Some(Item::Lesson(progress)) => (**progress).clone(),
            _ => Progress::default(),
        }
    }

    pub fn set_progress(&mut self, lesson: &str, progress: Progress) {
        let id = self.find_or_add(&Item::lesson_key(lesson));
        self.hold(id);
        self.slots[id.0].set(Some(Item::Lesson(progress.into())));
    }

    pub(super) fn add_draft(&mut self, draft: Draft) -> ItemId {
        let key = Item::draft_key(&self.new_name());
        let id = self.find_or_add(&key);
        self.set_draft(id, Some(draft));
        id
    }

    pub(super) fn set_draft(&mut self, id: ItemId, draft: Option<Draft>) {
        self.slots[id.0].set(draft.map(|draft| Item::Draft(draft.into())));
    }

    pub(super) fn hold(&mut self, id: ItemId) {
        self.slots[id.0].is_held = true;
    }

    pub(super) fn key(&self, id: ItemId) -> &str {
        &self.slots[id.0].key
    }

    /// The draft that a bookmark means. One that was set before a reload cannot know of a fork made since.
    pub(super) fn find_bookmarked(&self, key: &str) -> Option<ItemId> {
        let fork = self.slots.iter().position(|slot| slot.forked_from.as_deref() == Some(key));
        fork.map(ItemId).or_else(|| self.find(key))
    }

    fn find(&self, key: &str) -> Option<ItemId> {
        self.slots.iter().position(|slot| slot.key == key).map(ItemId)
    }

    /// The writes to begin now. Each record has one under way at most, so fast typing makes few.
    pub fn take_writes(&mut self) -> Vec<(ItemId, Write)> {
        let mut writes = Vec::new();
        for index in 0..self.slots.len() {
            if !self.slots[index].is_due || self.slots[index].writing.is_some() {
                continue;
            }
            let (revision, slot) = (self.new_name(), &mut self.slots[index]);
            slot.is_due = false;
            if slot.item.as_ref() == slot.stored_item() {
                slot.is_refused = false;
                continue;
            }
            slot.writing = Some((revision.clone(), slot.item.clone()));
            let parts = slot.item.as_ref().map(|item| item.changes_from(&[slot.stored_item()]));
            let base = slot.stored.as_ref().map(|(revision, _)| revision.clone());
            writes.push((ItemId(index), Write { key: slot.key.clone(), base, revision, parts }));
        }
        writes
    }

    pub fn settle(&mut self, id: ItemId, answer: Answer) {
        let slot = &mut self.slots[id.0];
        let Some((revision, written)) = slot.writing.take() else { return };
        match answer {
            Answer::Written => {
                (slot.stored, slot.is_refused) = (written.map(|item| (revision, item)), false);
                // A deletion may have made room.
                if slot.stored.is_none() {
                    self.retry();
                }
            }
            Answer::Refused => slot.is_refused = true,
            Answer::Conflict { theirs: None } => (slot.stored, slot.is_due) = (None, true),
            Answer::Conflict { theirs: Some(Record { revision, parts }) } => match Item::read(&slot.key, parts) {
                Some(theirs) => self.keep_both(id, revision, theirs),
                None if matches!(slot.item, Some(Item::Lesson(_))) => slot.is_refused = true,
                None => drop(self.move_to_new_key(id)),
            },
        }
    }

    /// Takes in a record that another tab has written or deleted.
    pub fn hear(&mut self, key: &str, record: Option<Record>) {
        let id = self.find_or_add(key);
        let slot = &mut self.slots[id.0];
        if slot.is_saved() && !slot.is_held {
            slot.stored = record.and_then(|Record { revision, parts }| Some((revision, Item::read(key, parts)?)));
            slot.item = slot.stored_item().cloned();
        }
    }

    /// Asks storage again for all that it refused.
    pub fn retry(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.is_due |= slot.is_refused);
    }

    /// The work that storage has refused, and that only this page holds.
    pub fn unsaved(&self) -> impl Iterator<Item = (ItemId, Unsaved<'_>)> {
        let refused = self.slots.iter().enumerate().filter(|(_, slot)| slot.is_refused);
        refused.filter_map(|(index, slot)| Some((ItemId(index), slot.item.as_ref()?.as_unsaved(&slot.key)?)))
    }

    pub fn is_refused(&self, id: ItemId) -> bool {
        self.slots[id.0].is_refused
    }

    /// A lesson has one record, so the two merge. A draft becomes two, and this page goes on with its own.
    fn keep_both(&mut self, id: ItemId, revision: String, theirs: Item) {
        let slot = &mut self.slots[id.0];
        let seen = slot.stored.replace((revision.clone(), theirs.clone())).map(|(_, item)| item);
        slot.is_due = true;
        match &mut slot.item {
            // What the person chose to delete was the version that they had seen.
            None => slot.item = Some(theirs),
            Some(ours) => {
                if !ours.merge(seen.as_ref(), &theirs) {
                    let key = self.move_to_new_key(id);
                    let (item, stored) = (Some(theirs.clone()), Some((revision, theirs)));
                    self.slots.push(Slot { key, item, stored, ..Slot::default() });
                }
            }
        }
    }

    /// Gives the key that it had.
    fn move_to_new_key(&mut self, id: ItemId) -> String {
        let (key, slot) = (Item::draft_key(&self.new_name()), &mut self.slots[id.0]);
        (slot.stored, slot.is_due) = (None, true);
        std::mem::replace(&mut slot.key, key)
    }

    fn find_or_add(&mut self, key: &str) -> ItemId {
        self.find(key).unwrap_or_else(|| {
            self.slots.push(Slot { key: key.into(), ..Slot::default() });
            ItemId(self.slots.len() - 1)
        })
    }

    fn new_name(&mut self) -> String {
        self.names_made += 1;
        format!("{}-{}", self.page, self.names_made)
    }
}
