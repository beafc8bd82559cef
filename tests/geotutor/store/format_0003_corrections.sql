BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE api_tokens (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	token_hash TEXT NOT NULL, 
	label TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_api_tokens_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_api_tokens_token_hash UNIQUE (token_hash)
);
CREATE TABLE assigned_pictures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	problem_id INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT fk_assigned_pictures_problem_id FOREIGN KEY(problem_id) REFERENCES assigned_problems (id) ON DELETE CASCADE
);
CREATE TABLE assigned_problems (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	assignment_id INTEGER NOT NULL, 
	problem JSON NOT NULL, 
	tree TEXT, 
	fingerprint TEXT NOT NULL, 
	answer TEXT, 
	CONSTRAINT fk_assigned_problems_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	own_numbers BOOLEAN NOT NULL, 
	solutions TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_assignments_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
CREATE TABLE attempts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	work_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	task INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	typed TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	mistake TEXT, 
	feedback TEXT NOT NULL, 
	read_as TEXT, 
	skill TEXT, 
	correct BOOLEAN, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT fk_attempts_work_id FOREIGN KEY(work_id) REFERENCES works (id) ON DELETE CASCADE, 
	CONSTRAINT uq_attempts_work_id_position UNIQUE (work_id, position)
);
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	teacher_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	code TEXT NOT NULL, 
	grade INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_classes_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_classes_code UNIQUE (code)
);
INSERT INTO "classes" VALUES(1,2,'5A','65FTFN6H',5,'2030-09-02 09:00:00.000000');
CREATE TABLE consents (
	teacher_id INTEGER NOT NULL, 
	revision_id INTEGER NOT NULL, 
	accepted BOOLEAN NOT NULL, 
	CONSTRAINT pk_consents PRIMARY KEY (teacher_id, revision_id), 
	CONSTRAINT fk_consents_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT fk_consents_revision_id FOREIGN KEY(revision_id) REFERENCES revisions (id) ON DELETE CASCADE
);
CREATE TABLE credentials (
	person_id INTEGER NOT NULL, 
	login TEXT NOT NULL, 
	secret_hash TEXT NOT NULL, 
	CONSTRAINT pk_credentials PRIMARY KEY (person_id), 
	CONSTRAINT fk_credentials_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_credentials_login UNIQUE (login)
);
INSERT INTO "credentials" VALUES(2,'staff:ada','$argon2id$v=19$m=19456,t=2,p=1$cIEZb/j/C2l81VXxEDDECw$S4xzlJulLybenPL5xrG8anKAw8GkNEgdmpicthZbdHQ');
INSERT INTO "credentials" VALUES(3,'student:f3284a2a2185ac0f:mei','$argon2id$v=19$m=19456,t=2,p=1$1OrlKe5Vljgk4VmGowK2bQ$lPeNni9z3PB2dvDIlupXRdWY4aLoqSLhyDNcjZ2d2Sw');
CREATE TABLE drafts (
	person_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	problem JSON NOT NULL, 
	line TEXT NOT NULL, 
	CONSTRAINT pk_drafts PRIMARY KEY (person_id, item_id), 
	CONSTRAINT fk_drafts_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT fk_drafts_item_id FOREIGN KEY(item_id) REFERENCES queue_items (id) ON DELETE CASCADE
);
CREATE TABLE enrolments (
	person_id INTEGER NOT NULL, 
	class_id INTEGER NOT NULL, 
	CONSTRAINT pk_enrolments PRIMARY KEY (person_id), 
	CONSTRAINT fk_enrolments_class_id FOREIGN KEY(class_id) REFERENCES classes (id), 
	CONSTRAINT fk_enrolments_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "enrolments" VALUES(3,1);
CREATE TABLE first_keys (
	teacher_id INTEGER NOT NULL, 
	fingerprint TEXT NOT NULL, 
	wording TEXT NOT NULL, 
	problem JSON NOT NULL, 
	tree TEXT NOT NULL, 
	CONSTRAINT pk_first_keys PRIMARY KEY (teacher_id, fingerprint), 
	CONSTRAINT fk_first_keys_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE first_marks (
	work_id INTEGER NOT NULL, 
	problem JSON NOT NULL, 
	tree TEXT NOT NULL, 
	moves JSON NOT NULL, 
	CONSTRAINT pk_first_marks PRIMARY KEY (work_id), 
	CONSTRAINT fk_first_marks_work_id FOREIGN KEY(work_id) REFERENCES works (id) ON DELETE CASCADE
);
CREATE TABLE grade_overrides (
	teacher_id INTEGER NOT NULL, 
	grade INTEGER NOT NULL, 
	formulas JSON NOT NULL, 
	CONSTRAINT pk_grade_overrides PRIMARY KEY (teacher_id, grade), 
	CONSTRAINT fk_grade_overrides_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE guesses (
	login_hash TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	last_at DATETIME NOT NULL, 
	CONSTRAINT pk_guesses PRIMARY KEY (login_hash)
);
INSERT INTO "guesses" VALUES('8fb6d5f37e8055ce720bd0b1d56587f88c0071f285966ba17e72b2b12672aa73',1,'2030-09-02 09:00:00.000000');
CREATE TABLE in_force (
	item_id INTEGER NOT NULL, 
	revision_id INTEGER NOT NULL, 
	CONSTRAINT pk_in_force PRIMARY KEY (item_id), 
	CONSTRAINT fk_in_force_item_id FOREIGN KEY(item_id) REFERENCES queue_items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_in_force_revision_id FOREIGN KEY(revision_id) REFERENCES revisions (id) ON DELETE CASCADE
);
INSERT INTO "in_force" VALUES(1,1);
INSERT INTO "in_force" VALUES(2,2);
INSERT INTO "in_force" VALUES(3,3);
INSERT INTO "in_force" VALUES(4,4);
INSERT INTO "in_force" VALUES(5,5);
INSERT INTO "in_force" VALUES(6,6);
INSERT INTO "in_force" VALUES(7,7);
INSERT INTO "in_force" VALUES(8,8);
CREATE TABLE leases (
	person_id INTEGER NOT NULL, 
	wording TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_leases PRIMARY KEY (person_id), 
	CONSTRAINT uq_leases_wording UNIQUE (wording), 
	CONSTRAINT fk_leases_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE people (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	grade INTEGER, 
	created_at DATETIME NOT NULL
);
INSERT INTO "people" VALUES(1,'You',NULL,'2026-12-31 05:53:55.050491');
INSERT INTO "people" VALUES(2,'Ada',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(3,'Mei',NULL,'2030-09-02 09:00:00.000000');
CREATE TABLE problem_pictures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	problem_id INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT fk_problem_pictures_problem_id FOREIGN KEY(problem_id) REFERENCES teacher_problems (id) ON DELETE CASCADE
);
CREATE TABLE problem_sets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	teacher_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	confirmed_key TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_problem_sets_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE queue_items (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	problem JSON NOT NULL, 
	tree TEXT, 
	fingerprint TEXT NOT NULL, 
	wording TEXT NOT NULL, 
	language TEXT NOT NULL, 
	state TEXT NOT NULL, 
	flagged INTEGER NOT NULL, 
	unsure INTEGER NOT NULL, 
	disputed INTEGER NOT NULL, 
	expected TEXT, 
	source TEXT, 
	file_tree TEXT, 
	confidence FLOAT, 
	model_version TEXT, 
	matches_key BOOLEAN NOT NULL, 
	added_at DATETIME NOT NULL, 
	CONSTRAINT uq_queue_items_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "queue_items" VALUES(1,'{"version": 1, "text": "A pond is 10 m across. Find its area. Take \u03c0 = 3.14 and round to 1 decimal place.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "m", "span": [10, 14], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": "3.14", "rounding": {"kind": "places", "digits": 1}, "masked": "A pond is <n> m across. Find its area. Take \u03c0 = 3.14 and round to 1 decimal place."}',NULL,'fb4d1f4e6559b4581c7646ffb65b36f833441d679b5d561b83aad2841a68cc65','a9f6d9fa9ca17552b165b19d12244a5bc00b0c6045476d9f57a03247cc6394c9','en','done',0,0,0,NULL,NULL,NULL,NULL,NULL,0,'2030-09-02 09:00:00.000000');
INSERT INTO "queue_items" VALUES(2,'{"version": 1, "text": "\u25b3ABC ~ \u25b3DEF. AB = 4 cm, DE = 6 cm and BC = 10 cm. Find EF.", "language": "en", "numbers": [{"value": "4", "occurrence": 1, "unit": "cm", "span": [18, 22], "in_words": false}, {"value": "6", "occurrence": 1, "unit": "cm", "span": [29, 33], "in_words": false}, {"value": "10", "occurrence": 1, "unit": "cm", "span": [43, 48], "in_words": false}], "asked": [{"kind": "", "unit": null}], "pi": null, "rounding": null, "masked": "\u25b3abc ~ \u25b3def. ab = <n> cm, de = <n> cm and bc = <n> cm. find ef."}',NULL,'92eea7861b19e3b4d90fb51a832918f28f36d31e12d4a7a4d8d0161e5d0b8a43','096af5ca67d4b45fb48663024555689b7175186e49e62a6132ca86bc9ef3bdea','en','done',0,0,0,NULL,NULL,NULL,NULL,NULL,0,'2030-09-02 09:00:00.000000');
INSERT INTO "queue_items" VALUES(3,'{"version": 1, "text": "A sail is 7 m by 3 m. Find half its area in square meters (m2).", "language": "en", "numbers": [{"value": "7", "occurrence": 1, "unit": "m", "span": [10, 13], "in_words": false}, {"value": "3", "occurrence": 1, "unit": "m", "span": [17, 20], "in_words": false}, {"value": "2", "occurrence": 1, "unit": null, "span": [60, 61], "in_words": false}], "asked": [{"kind": "", "unit": "m^2"}], "pi": null, "rounding": null, "masked": "A sail is <n> m by <n> m. Find half its area in square meters (m<n>)."}',NULL,'7b2af14fda1616494c160ad1ff5931c358e55d9bb4f45dc606a4c5a52088e1f9','58d55db09f4e30511684aaa7b204d4015dfcd871d9aa41bf18c9130eaa7ff382','en','done',0,0,0,NULL,NULL,NULL,NULL,NULL,0,'2030-09-02 09:00:00.000000');
INSERT INTO "queue_items" VALUES(4,'{"version": 1, "text": "A wire of 22 m is cut into 7 pieces. How long is each? Give a decimal rounded to four places.", "language": "en", "numbers": [{"value": "22", "occurrence": 1, "unit": "m", "span": [10, 14], "in_words": false}, {"value": "7", "occurrence": 1, "unit": null, "span": [27, 28], "in_words": false}, {"value": "4", "occurrence": 1, "unit": null, "span": [81, 85], "in_words": true}], "asked": [{"kind": "", "unit": null}], "pi": null, "rounding": null, "masked": "A wire of <n> m is cut into <n> pieces. How long is each? Give a decimal rounded to <n> places."}',NULL,'79e32cba127e977047c3ac82b75a526be463984605379d0acf46765ab59a2864','82487ef1f48af38ba325efd5642453c60bb2cdc8e993b74754fbf0f6773a9154','en','done',0,0,0,NULL,NULL,NULL,NULL,NULL,0,'2030-09-02 09:00:00.000000');
INSERT INTO "queue_items" VALUES(5,'{"version": 1, "text": "Fencing costs R6 per metre. What do 14 m cost?", "language": "en", "numbers": [{"value": "14", "occurrence": 1, "unit": "m", "span": [36, 40], "in_words": false}], "asked": [{"kind": "", "unit": null}], "pi": null, "rounding": null, "masked": "Fencing costs R6 per metre. What do <n> m cost?"}',NULL,'a43857eb0802ced5a23bcce5dfa62c14c3440c9c174f9e4510d9b9094f79329d','7bf451207bfe5e81c3414734b5575b28deba44777121b18a3ffa99c4c597e393','en','done',0,0,0,NULL,NULL,NULL,NULL,NULL,0,'2030-09-02 09:00:00.000000');
INSERT INTO "queue_items" VALUES(6,'{"version": 1, "text": "The line has slope $-\\frac{2}{3}$. How far does it fall in a run of 12?", "language": "en", "numbers": [{"value": "2/3", "occurrence": 1, "unit": null, "span": [21, 32], "in_words": false}, {"value": "12", "occurrence": 1, "unit": null, "span": [68, 70], "in_words": false}], "asked": [{"kind": "length", "unit": null}], "pi": null, "rounding": null, "masked": "The line has slope - <n>. How far does it fall in a run of <n>?"}',NULL,'746b6c1418d2fff6515f7f8807461ffe92909439898873feaf0495fe760a3e1c','b8ae6ba61a8827c2e4f178f4d24b2c634d4b61653ef77b91a5a084d801fdba88','en','done',0,0,0,NULL,NULL,NULL,NULL,NULL,0,'2030-09-02 09:00:00.000000');
INSERT INTO "queue_items" VALUES(7,'{"version": 1, "text": "Ola has 30 stone and Bo has 12 stone. How many stones in all?", "language": "en", "numbers": [{"value": "30", "occurrence": 1, "unit": null, "span": [8, 10], "in_words": false}, {"value": "12", "occurrence": 1, "unit": null, "span": [28, 30], "in_words": false}], "asked": [{"kind": "count", "unit": null}], "pi": null, "rounding": null, "masked": "Ola has <n> stone and Bo has <n> stone. How many stones in all?"}',NULL,'fa935112b4668331ef0a074ade08848ab06f7d5c523acf644d4e4b0d3b96045e','14354ad5d2044d31cb03e5b7b79b9c23d79a652cf0212f10516ff30d1ea738cd','en','done',0,0,0,NULL,NULL,NULL,NULL,NULL,0,'2030-09-02 09:00:00.000000');
INSERT INTO "queue_items" VALUES(8,'{"version": 1, "text": "How far is (2,300) from (9,300)?", "language": "en", "numbers": [{"value": "2300", "occurrence": 1, "unit": null, "span": [12, 17], "in_words": false}, {"value": "9300", "occurrence": 1, "unit": null, "span": [25, 30], "in_words": false}], "asked": [{"kind": "length", "unit": null}], "pi": null, "rounding": null, "masked": "How far is (<n>) from (<n>)?"}',NULL,'84ac6d9593ee86b7e3f2656b5affdc62199f611976b0cd17b569441e391746b7','9f86dd13fc69e48ee11f54c18164badaed3d9c67a296582ad08691fe57facc53','en','done',0,0,0,NULL,NULL,NULL,NULL,NULL,0,'2030-09-02 09:00:00.000000');
INSERT INTO "queue_items" VALUES(9,'{"version": 1, "text": "My room at Quince Lane is 4 m by 3. How big is it?", "language": "en", "numbers": [{"value": "4", "occurrence": 1, "unit": "m", "span": [26, 29], "in_words": false}, {"value": "3", "occurrence": 1, "unit": "m", "span": [33, 34], "in_words": false}], "asked": [{"kind": "", "unit": null}], "pi": null, "rounding": null, "masked": "My room at Quince Lane is <n> m by <n>. How big is it?"}',NULL,'f98725d57a64d64f18af9eb3ccb8478d4f354a2c3e09e928810af744a475d215','4afee79f6cb03e855934e90ec7edbc007306da6e5e9ab45b6067fcec0aa90f3a','en','open',0,1,0,NULL,NULL,NULL,NULL,NULL,0,'2030-09-02 09:00:00.000000');
CREATE TABLE queue_notes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	item_id INTEGER NOT NULL, 
	note TEXT NOT NULL, 
	CONSTRAINT fk_queue_notes_item_id FOREIGN KEY(item_id) REFERENCES queue_items (id) ON DELETE CASCADE
);
CREATE TABLE results (
	work_id INTEGER NOT NULL, 
	problem_id INTEGER NOT NULL, 
	person_id INTEGER NOT NULL, 
	outcome TEXT NOT NULL, 
	wrong_tries INTEGER NOT NULL, 
	first_wrong TEXT, 
	first_mistake TEXT, 
	last_mistake TEXT, 
	CONSTRAINT pk_results PRIMARY KEY (work_id), 
	CONSTRAINT fk_results_work_id FOREIGN KEY(work_id) REFERENCES works (id) ON DELETE CASCADE, 
	CONSTRAINT fk_results_problem_id FOREIGN KEY(problem_id) REFERENCES assigned_problems (id) ON DELETE CASCADE, 
	CONSTRAINT fk_results_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_results_problem_id_person_id UNIQUE (problem_id, person_id)
);
CREATE TABLE revisions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	item_id INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	problem JSON, 
	tree TEXT, 
	prediction TEXT, 
	model_version TEXT NOT NULL, 
	author_id INTEGER, 
	author TEXT NOT NULL, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT fk_revisions_author_id FOREIGN KEY(author_id) REFERENCES people (id) ON DELETE SET NULL, 
	CONSTRAINT fk_revisions_item_id FOREIGN KEY(item_id) REFERENCES queue_items (id) ON DELETE CASCADE
);
INSERT INTO "revisions" VALUES(1,1,'approved','{"version": 1, "text": "A pond is 10 m across. Find its area. Take \u03c0 = 3.14 and round to 1 decimal place.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "m", "span": [10, 14], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": "3.14", "rounding": {"kind": "places", "digits": 1}, "masked": "A pond is <n> m across. Find its area. Take \u03c0 = 3.14 and round to 1 decimal place."}','circle_area(circle_radius({10}[m]))',NULL,'v1',2,'Ada','2030-09-02 09:00:00.000000');
INSERT INTO "revisions" VALUES(2,2,'approved','{"version": 1, "text": "\u25b3ABC ~ \u25b3DEF. AB = 4 cm, DE = 6 cm and BC = 10 cm. Find EF.", "language": "en", "numbers": [{"value": "4", "occurrence": 1, "unit": "cm", "span": [18, 22], "in_words": false}, {"value": "6", "occurrence": 1, "unit": "cm", "span": [29, 33], "in_words": false}, {"value": "10", "occurrence": 1, "unit": "cm", "span": [43, 48], "in_words": false}], "asked": [{"kind": "", "unit": null}], "pi": null, "rounding": null, "masked": "\u25b3abc ~ \u25b3def. ab = <n> cm, de = <n> cm and bc = <n> cm. find ef."}','{10}[cm] * {6}[cm] / {4}[cm]',NULL,'v1',2,'Ada','2030-09-02 09:00:00.000000');
INSERT INTO "revisions" VALUES(3,3,'approved','{"version": 1, "text": "A sail is 7 m by 3 m. Find half its area in square meters (m2).", "language": "en", "numbers": [{"value": "7", "occurrence": 1, "unit": "m", "span": [10, 13], "in_words": false}, {"value": "3", "occurrence": 1, "unit": "m", "span": [17, 20], "in_words": false}, {"value": "2", "occurrence": 1, "unit": null, "span": [60, 61], "in_words": false}], "asked": [{"kind": "", "unit": "m^2"}], "pi": null, "rounding": null, "masked": "A sail is <n> m by <n> m. Find half its area in square meters (m<n>)."}','{7}[m] * {3}[m] / 2',NULL,'v1',2,'Ada','2030-09-02 09:00:00.000000');
INSERT INTO "revisions" VALUES(4,4,'approved','{"version": 1, "text": "A wire of 22 m is cut into 7 pieces. How long is each? Give a decimal rounded to four places.", "language": "en", "numbers": [{"value": "22", "occurrence": 1, "unit": "m", "span": [10, 14], "in_words": false}, {"value": "7", "occurrence": 1, "unit": null, "span": [27, 28], "in_words": false}, {"value": "4", "occurrence": 1, "unit": null, "span": [81, 85], "in_words": true}], "asked": [{"kind": "", "unit": null}], "pi": null, "rounding": null, "masked": "A wire of <n> m is cut into <n> pieces. How long is each? Give a decimal rounded to <n> places."}','{22}[m] / {7}',NULL,'v1',2,'Ada','2030-09-02 09:00:00.000000');
INSERT INTO "revisions" VALUES(5,5,'approved','{"version": 1, "text": "Fencing costs R6 per metre. What do 14 m cost?", "language": "en", "numbers": [{"value": "14", "occurrence": 1, "unit": "m", "span": [36, 40], "in_words": false}], "asked": [{"kind": "", "unit": null}], "pi": null, "rounding": null, "masked": "Fencing costs R6 per metre. What do <n> m cost?"}','{14}[m] * 6',NULL,'v1',2,'Ada','2030-09-02 09:00:00.000000');
INSERT INTO "revisions" VALUES(6,6,'approved','{"version": 1, "text": "The line has slope $-\\frac{2}{3}$. How far does it fall in a run of 12?", "language": "en", "numbers": [{"value": "2/3", "occurrence": 1, "unit": null, "span": [21, 32], "in_words": false}, {"value": "12", "occurrence": 1, "unit": null, "span": [68, 70], "in_words": false}], "asked": [{"kind": "length", "unit": null}], "pi": null, "rounding": null, "masked": "The line has slope - <n>. How far does it fall in a run of <n>?"}','{2/3} * {12}',NULL,'v1',2,'Ada','2030-09-02 09:00:00.000000');
INSERT INTO "revisions" VALUES(7,7,'approved','{"version": 1, "text": "Ola has 30 stone and Bo has 12 stone. How many stones in all?", "language": "en", "numbers": [{"value": "30", "occurrence": 1, "unit": null, "span": [8, 10], "in_words": false}, {"value": "12", "occurrence": 1, "unit": null, "span": [28, 30], "in_words": false}], "asked": [{"kind": "count", "unit": null}], "pi": null, "rounding": null, "masked": "Ola has <n> stone and Bo has <n> stone. How many stones in all?"}','{30} + {12}',NULL,'v1',2,'Ada','2030-09-02 09:00:00.000000');
INSERT INTO "revisions" VALUES(8,8,'approved','{"version": 1, "text": "How far is (2,300) from (9,300)?", "language": "en", "numbers": [{"value": "2300", "occurrence": 1, "unit": null, "span": [12, 17], "in_words": false}, {"value": "9300", "occurrence": 1, "unit": null, "span": [25, 30], "in_words": false}], "asked": [{"kind": "length", "unit": null}], "pi": null, "rounding": null, "masked": "How far is (<n>) from (<n>)?"}','({9300} - {2300}) / 1000',NULL,'v1',2,'Ada','2030-09-02 09:00:00.000000');
CREATE TABLE roles (
	person_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	CONSTRAINT pk_roles PRIMARY KEY (person_id, role), 
	CONSTRAINT fk_roles_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "roles" VALUES(1,'student');
INSERT INTO "roles" VALUES(1,'teacher');
INSERT INTO "roles" VALUES(1,'annotator');
INSERT INTO "roles" VALUES(2,'annotator');
INSERT INTO "roles" VALUES(2,'teacher');
INSERT INTO "roles" VALUES(3,'student');
CREATE TABLE sessions (
	token_hash TEXT NOT NULL, 
	person_id INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (token_hash), 
	CONSTRAINT fk_sessions_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('658853d04bf77ac9b1f8adb0a4e9b94ba35be7f68b6811739a8e5e475e93cfe3',2,'2030-09-16 09:00:00.000000');
INSERT INTO "sessions" VALUES('f709cb28d58d26e60fc8abda919f8cf92945fa78311773a1c2097808f8a4a5dd',3,'2030-09-02 21:00:00.000000');
CREATE TABLE set_members (
	set_id INTEGER NOT NULL, 
	problem_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	CONSTRAINT pk_set_members PRIMARY KEY (set_id, problem_id), 
	CONSTRAINT fk_set_members_set_id FOREIGN KEY(set_id) REFERENCES problem_sets (id) ON DELETE CASCADE, 
	CONSTRAINT fk_set_members_problem_id FOREIGN KEY(problem_id) REFERENCES teacher_problems (id) ON DELETE CASCADE
);
CREATE TABLE setup_codes (
	code_hash TEXT NOT NULL, 
	CONSTRAINT pk_setup_codes PRIMARY KEY (code_hash)
);
CREATE TABLE skips (
	person_id INTEGER NOT NULL, 
	wording TEXT NOT NULL, 
	skipped_at DATETIME NOT NULL, 
	CONSTRAINT pk_skips PRIMARY KEY (person_id, wording), 
	CONSTRAINT fk_skips_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE switches (
	name TEXT NOT NULL, 
	CONSTRAINT pk_switches PRIMARY KEY (name)
);
CREATE TABLE teacher_problems (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	teacher_id INTEGER NOT NULL, 
	problem JSON NOT NULL, 
	tree TEXT, 
	fingerprint TEXT NOT NULL, 
	answer TEXT, 
	status TEXT NOT NULL, 
	readings JSON, 
	reason JSON, 
	added_at DATETIME NOT NULL, 
	CONSTRAINT fk_teacher_problems_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_teacher_problems_teacher_id_fingerprint UNIQUE (teacher_id, fingerprint)
);
CREATE TABLE work_wordings (
	work_id INTEGER NOT NULL, 
	wording TEXT NOT NULL, 
	CONSTRAINT pk_work_wordings PRIMARY KEY (work_id), 
	CONSTRAINT fk_work_wordings_work_id FOREIGN KEY(work_id) REFERENCES works (id) ON DELETE CASCADE
);
CREATE TABLE works (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	problem JSON NOT NULL, 
	tree TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	skill TEXT, 
	state TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	CONSTRAINT fk_works_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE INDEX ix_guesses_last_at ON guesses (last_at);
CREATE INDEX ix_api_tokens_person_id ON api_tokens (person_id);
CREATE INDEX ix_classes_teacher_id ON classes (teacher_id);
CREATE INDEX ix_sessions_expires_at ON sessions (expires_at);
CREATE INDEX ix_sessions_person_id ON sessions (person_id);
CREATE INDEX ix_works_person_id_fingerprint ON works (person_id, fingerprint);
CREATE INDEX ix_enrolments_class_id ON enrolments (class_id);
CREATE INDEX ix_problem_sets_teacher_id ON problem_sets (teacher_id);
CREATE INDEX ix_set_members_problem_id ON set_members (problem_id);
CREATE INDEX ix_assignments_class_id ON assignments (class_id);
CREATE INDEX ix_assigned_problems_assignment_id ON assigned_problems (assignment_id);
CREATE INDEX ix_problem_pictures_problem_id ON problem_pictures (problem_id);
CREATE INDEX ix_assigned_pictures_problem_id ON assigned_pictures (problem_id);
CREATE INDEX ix_results_person_id ON results (person_id);
CREATE INDEX ix_queue_items_wording ON queue_items (wording);
CREATE INDEX ix_queue_items_state ON queue_items (state);
CREATE INDEX ix_queue_notes_item_id ON queue_notes (item_id);
CREATE INDEX ix_revisions_item_id ON revisions (item_id);
CREATE INDEX ix_work_wordings_wording ON work_wordings (wording);
CREATE INDEX ix_first_keys_wording ON first_keys (wording);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',3);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('queue_items',9);
INSERT INTO "sqlite_sequence" VALUES('revisions',8);
COMMIT;
