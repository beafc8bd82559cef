BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE api_tokens (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	person_id INTEGER NOT NULL,
	token_hash TEXT NOT NULL,
	label TEXT NOT NULL,
	created_at DATETIME NOT NULL,
	CONSTRAINT fk_api_tokens_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE,
	CONSTRAINT uq_api_tokens_token_hash UNIQUE (token_hash)
);
INSERT INTO "api_tokens" VALUES(1,3,'d18dd745f28d231c3f58e60776b3d8a48d38cbf0085b2692387d9507aef6611f','marking script','2030-09-02 09:00:00.000000');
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
INSERT INTO "attempts" VALUES(1,1,0,0,'answer','100π','wrong','diameter_as_radius','10 cm is the diameter.','100π','circle_area',0,'2030-09-02 09:00:00.000000');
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
INSERT INTO "classes" VALUES(1,3,'5A','TK6CSN4E',5,'2030-09-02 09:00:00.000000');
INSERT INTO "classes" VALUES(2,4,'七年级','HPXFBCUK',7,'2030-09-02 09:00:00.000000');
CREATE TABLE credentials (
	person_id INTEGER NOT NULL,
	login TEXT NOT NULL,
	secret_hash TEXT NOT NULL,
	CONSTRAINT pk_credentials PRIMARY KEY (person_id),
	CONSTRAINT fk_credentials_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE,
	CONSTRAINT uq_credentials_login UNIQUE (login)
);
INSERT INTO "credentials" VALUES(2,'staff:head','$argon2id$v=19$m=19456,t=2,p=1$l88TPmmVKAdHLuNhR6BEHg$KHpZ24rTPdcn5siUKPLUV+tIJHjt9PdgGm24DM/V+cA');
INSERT INTO "credentials" VALUES(3,'staff:ada','$argon2id$v=19$m=19456,t=2,p=1$rq9apRSV0mDJeOgDeTHF4g$jQda2vVy8ruBXppSNWjCY2oyDa7TEenb/YbFoNjAM4s');
INSERT INTO "credentials" VALUES(4,'staff:bo','$argon2id$v=19$m=19456,t=2,p=1$54yp/rnEOI0aoSq0zudw2g$laaYnPGmLsXyyeTD4Nb9PV4hHSWYvO1BPqmNTy8Pc3o');
INSERT INTO "credentials" VALUES(5,'staff:ann','$argon2id$v=19$m=19456,t=2,p=1$CjiJDg9JF4CvVf0FRZbqgQ$tqeA/UmtjFolkzSiR2XcaQwjDgZxSDXLwyfWhbW8tl0');
INSERT INTO "credentials" VALUES(6,'student:e9905e3701f15d23:meilin','$argon2id$v=19$m=19456,t=2,p=1$3gfMJuit63IL3dw9caRh6g$D34WPFjQRNbZYlDjEiY7l+jhxQtyrvz0VsnnD8Qdels');
INSERT INTO "credentials" VALUES(7,'student:e9905e3701f15d23:sam','$argon2id$v=19$m=19456,t=2,p=1$fuJpvJYpASsTUdteOYltwQ$P0hrdIk/HQJ91JHoB4DqE9KQn4prz6gG5l0QjjxAfbs');
INSERT INTO "credentials" VALUES(8,'student:5d44060d48fed3af:小明','$argon2id$v=19$m=19456,t=2,p=1$qzfDBzrj2PVydtELoUWyBw$r5cpWv6hZYVdjgak/UUknUljqtO8j0a/r/yLqA5hj/I');
CREATE TABLE enrolments (
	person_id INTEGER NOT NULL,
	class_id INTEGER NOT NULL,
	CONSTRAINT pk_enrolments PRIMARY KEY (person_id),
	CONSTRAINT fk_enrolments_class_id FOREIGN KEY(class_id) REFERENCES classes (id),
	CONSTRAINT fk_enrolments_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "enrolments" VALUES(6,1);
INSERT INTO "enrolments" VALUES(7,1);
INSERT INTO "enrolments" VALUES(8,2);
CREATE TABLE grade_overrides (
	teacher_id INTEGER NOT NULL,
	grade INTEGER NOT NULL,
	formulas JSON NOT NULL,
	CONSTRAINT pk_grade_overrides PRIMARY KEY (teacher_id, grade),
	CONSTRAINT fk_grade_overrides_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "grade_overrides" VALUES(3,5,'["square_area"]');
CREATE TABLE guesses (
	login_hash TEXT NOT NULL,
	failures INTEGER NOT NULL,
	last_at DATETIME NOT NULL,
	CONSTRAINT pk_guesses PRIMARY KEY (login_hash)
);
INSERT INTO "guesses" VALUES('8fb6d5f37e8055ce720bd0b1d56587f88c0071f285966ba17e72b2b12672aa73',1,'2030-09-02 09:00:00.000000');
CREATE TABLE people (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	name TEXT NOT NULL,
	grade INTEGER,
	created_at DATETIME NOT NULL
);
INSERT INTO "people" VALUES(1,'You',NULL,'2026-12-25 16:42:51.812354');
INSERT INTO "people" VALUES(2,'Head',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(3,'Ada',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(4,'Bo',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(5,'Ann',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(6,'Mei Lin',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(7,'Sam',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(8,'小明',NULL,'2030-09-02 09:00:00.000000');
CREATE TABLE queue_items (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	problem JSON NOT NULL,
	tree TEXT,
	fingerprint TEXT NOT NULL,
	flagged INTEGER NOT NULL,
	unsure INTEGER NOT NULL,
	added_at DATETIME NOT NULL,
	CONSTRAINT uq_queue_items_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "queue_items" VALUES(1,'{"version": 1, "text": "A circle has a diameter of 10 cm. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [27, 32], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A circle has a diameter of <n> cm. Find its area."}','circle_area(circle_radius({10}[cm]))','bc9eed504db8f6cd5baa903cff307b99ff8005b4e54cae61588c95a1663ddc95',1,0,'2030-09-02 09:00:00.000000');
CREATE TABLE queue_notes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	item_id INTEGER NOT NULL,
	note TEXT NOT NULL,
	CONSTRAINT fk_queue_notes_item_id FOREIGN KEY(item_id) REFERENCES queue_items (id) ON DELETE CASCADE
);
INSERT INTO "queue_notes" VALUES(1,1,'The answer is too big.');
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
INSERT INTO "roles" VALUES(3,'teacher');
INSERT INTO "roles" VALUES(4,'teacher');
INSERT INTO "roles" VALUES(5,'annotator');
INSERT INTO "roles" VALUES(6,'student');
INSERT INTO "roles" VALUES(7,'student');
INSERT INTO "roles" VALUES(8,'student');
CREATE TABLE sessions (
	token_hash TEXT NOT NULL,
	person_id INTEGER NOT NULL,
	expires_at DATETIME NOT NULL,
	CONSTRAINT pk_sessions PRIMARY KEY (token_hash),
	CONSTRAINT fk_sessions_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('bdf68c43d5f200b73930690f3255736cc63190a3945743a0e0ac319223d67ac0',2,'2030-09-16 09:00:00.000000');
INSERT INTO "sessions" VALUES('f929e8b4d14312798dbfb82ad9ca12add98bba09e35584f5017dcfdc09ae0261',6,'2030-09-02 21:00:00.000000');
INSERT INTO "sessions" VALUES('4028a4eea770db2f6eabebf628bbe29678cacb68d821940af067129e5c32f96e',7,'2030-09-02 21:00:00.000000');
INSERT INTO "sessions" VALUES('75121964670f5c2fad31712dbfbc33c31a89ede78b401f92dc078766f5e12e6f',8,'2030-09-02 21:00:00.000000');
CREATE TABLE setup_codes (
	code_hash TEXT NOT NULL,
	CONSTRAINT pk_setup_codes PRIMARY KEY (code_hash)
);
CREATE TABLE teacher_problems (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	teacher_id INTEGER NOT NULL,
	problem JSON NOT NULL,
	tree TEXT NOT NULL,
	fingerprint TEXT NOT NULL,
	added_at DATETIME NOT NULL,
	CONSTRAINT fk_teacher_problems_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE,
	CONSTRAINT uq_teacher_problems_teacher_id_fingerprint UNIQUE (teacher_id, fingerprint)
);
INSERT INTO "teacher_problems" VALUES(1,3,'{"version": 1, "text": "A circle has a diameter of 10 cm. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [27, 32], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A circle has a diameter of <n> cm. Find its area."}','circle_area(circle_radius({10}[cm]))','bc9eed504db8f6cd5baa903cff307b99ff8005b4e54cae61588c95a1663ddc95','2030-09-02 09:00:00.000000');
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
INSERT INTO "works" VALUES(1,6,'{"version": 1, "text": "A circle has a diameter of 10 cm. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [27, 32], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A circle has a diameter of <n> cm. Find its area."}','circle_area(circle_radius({10}[cm]))','bc9eed504db8f6cd5baa903cff307b99ff8005b4e54cae61588c95a1663ddc95','guide','typed','circle_area','open','2030-09-02 09:00:00.000000',NULL);
CREATE INDEX ix_guesses_last_at ON guesses (last_at);
CREATE INDEX ix_api_tokens_person_id ON api_tokens (person_id);
CREATE INDEX ix_classes_teacher_id ON classes (teacher_id);
CREATE INDEX ix_queue_notes_item_id ON queue_notes (item_id);
CREATE INDEX ix_sessions_expires_at ON sessions (expires_at);
CREATE INDEX ix_sessions_person_id ON sessions (person_id);
CREATE INDEX ix_works_person_id_fingerprint ON works (person_id, fingerprint);
CREATE INDEX ix_enrolments_class_id ON enrolments (class_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',8);
INSERT INTO "sqlite_sequence" VALUES('classes',2);
INSERT INTO "sqlite_sequence" VALUES('works',1);
INSERT INTO "sqlite_sequence" VALUES('attempts',1);
INSERT INTO "sqlite_sequence" VALUES('teacher_problems',1);
INSERT INTO "sqlite_sequence" VALUES('api_tokens',1);
INSERT INTO "sqlite_sequence" VALUES('queue_items',1);
INSERT INTO "sqlite_sequence" VALUES('queue_notes',1);
COMMIT;
